/** What every page shares. Style and scripts are inline, so that a page needs nothing from anywhere. */
import { createHash } from 'node:crypto';
import { VERSION } from '../../core/version.ts';
import { html, Markup } from '../../core/html.ts';
import { STYLE } from './style.ts';

export interface Page {
  readonly title: string;
  /** The way from the page to the status page. Links are relative, so that they work behind a proxy that adds a prefix. */
  readonly root: './' | '../';
  readonly main: Markup;
  readonly script?: () => string;
}

const hashOf = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

/** Should escaping ever fail, the browser still runs no other script and loads nothing. */
export function policyOf({ script }: Page): string {
  const scripts = script === undefined ? '' : `; script-src ${hashOf(script())}; connect-src 'self'`;
  return `default-src 'none'; base-uri 'none'; form-action 'self'; img-src data:; style-src ${hashOf(STYLE)}${scripts}`;
}

export function render({ title, root, main, script }: Page): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        <link rel="icon" href="data:," />
        ${new Markup(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <header class="line">
          <a class="brand" href="${root}">driftwatch</a>
          <small>${VERSION}</small>
          <nav class="line end">
            <a href="${root}runbooks/">Runbooks</a> <a href="${root}metrics">Metrics</a>
          </nav>
        </header>
        <p id="lost" class="banner critical" role="alert" hidden></p>
        <main>${main}</main>
        ${script !== undefined && new Markup(`<script>${script()}</script>`)}
      </body>
    </html>`.source;
}
