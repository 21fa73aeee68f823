import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Context } from 'koa';
import { ALERT_NAMES } from '../bundle/alerts/list.ts';
import type { Config } from '../config/config.ts';
import { USUAL_LABELS } from '../core/labels.ts';
import { readRunbook } from '../core/runbooks.ts';
import { labelNames, SUBJECT_LABELS } from '../domains.ts';
import { knownKeysOf } from '../runtime/query.ts';
import type { Exporter } from '../runtime/exporter.ts';
import type { Reloader } from '../runtime/reloader.ts';
import { Downloads } from './downloads.ts';
import { findingsRoute } from './findings-route.ts';
import { agreeOnGzip, get, metricsRoute, reply, type Route, router, type Routes, takingTurns } from './routes.ts';
import { type Page, policyOf, render } from './status/layout.ts';
import { statusPage } from './status/page.ts';
import { PAGE_KEYS } from './status/query.ts';
import { runbookIndex, runbookPage } from './status/runbooks.ts';
import type { Status } from './status/status.ts';

/** Each link of the status page repeats its query, so a long one would make a huge page. */
const QUERY_LIMIT = 2048;

/** The routes of `serve`. `reload` is undefined unless reloading over HTTP is allowed. */
export function exporterRoutes(
  exporter: Exporter,
  reloader: Reloader<Config>,
  reload: (() => Promise<string | undefined>) | undefined,
): Routes {
  const status = (): Status => ({
    outcome: exporter.outcome,
    ready: exporter.ready,
    sources: exporter.journal.sources(),
    lastKnown: exporter.journal.lastKnown(),
    startedAt: performance.timeOrigin,
    reloadError: reloader.error,
    runbookBaseUrl: reloader.config.bundle.runbookBaseUrl,
    now: Date.now(),
  });
  const known = (query: string | URLSearchParams, more?: readonly string[]): URLSearchParams =>
    knownKeysOf(new URLSearchParams(query), [...SUBJECT_LABELS, ...USUAL_LABELS, ...labelNames(reloader.config)], more);
  return (warn) => {
    const downloads = new Downloads(warn);
    const [pageInTurn, reloadInTurn] = [takingTurns(), takingTurns()];
    const page: PageHandler = (draw) => pageInTurn((context) => show(context, draw, downloads));
    return router({
      '/metrics': metricsRoute(exporter.exposition, warn),
      '/api/v1/findings': findingsRoute(() => exporter.outcome, known, warn),
      '/': get(page((query) => statusPage(status(), known(query, Object.values(PAGE_KEYS))))),
      '/runbooks': get((context) => context.redirect('runbooks/')),
      '/runbooks/': get(page(runbookIndex)),
      ...Object.fromEntries(ALERT_NAMES.map((alert) => [`/runbooks/${alert}.md`, runbookRoute(alert, status, page)])),
      '/-/reload': {
        methods: ['POST', 'PUT'],
        handle: reloadInTurn(async (context) => {
          if (!reload) return reply(context, 403, 'Start driftwatch with --web.enable-lifecycle, or send it SIGHUP.');
          const error = await reload();
          if (error === undefined) reply(context, 200, 'The configuration was reloaded.');
          else reply(context, 500, `The reload was rejected: ${error}`);
        }),
      },
    });
  };
}

type Draw = (query: URLSearchParams) => Page | Promise<Page>;
type PageHandler = (draw: Draw) => Route['handle'];

async function show(context: Context, draw: Draw, downloads: Downloads): Promise<void> {
  if (context.querystring.length > QUERY_LIMIT) {
    return reply(context, 414, `The query is longer than the limit of ${QUERY_LIMIT} characters.`);
  }
  const page = await draw(new URLSearchParams(context.querystring));
  context.set({ 'Content-Security-Policy': policyOf(page), 'Cache-Control': 'no-cache' });
  context.type = 'html';
  // An open status page is fetched every few seconds, perhaps by a phone.
  const body = agreeOnGzip(context) ? await promisify(gzip)(render(page)) : Buffer.from(render(page));
  downloads.add(context, body);
  context.body = body;
}

/** A page for a client that prefers HTML, and otherwise the Markdown as plain text. */
function runbookRoute(alert: string, status: () => Status, page: PageHandler): Route {
  const showPage = page((query) => runbookPage(alert, readRunbook(alert), query.get('for'), status()));
  return get(async (context) => {
    context.vary('Accept');
    if (context.accepts('text', 'html') === 'html') await showPage(context);
    else reply(context, 200, readRunbook(alert));
  });
}
