import { fill, type Filled } from '../../core/commands.ts';
import { stepsFor } from '../../core/runbooks.ts';
import type { Topic } from '../../core/topic.ts';
import { html, Markup } from '../../core/html.ts';

const SIBLING = /^\w+\.md(?=#|$)/;

/** A runbook as HTML. `query` goes onto its links to other runbooks, so that those are filled in alike. They keep all of their steps. */
export async function renderRunbook(
  alert: string,
  markdown: string,
  topic: Topic | undefined,
  query: string,
): Promise<Markup> {
  const { Marked } = await import('marked');
  let isReadOnly = true;
  const marked = new Marked({
    walkTokens(token) {
      if (token.type === 'link') token.href = String(token.href).replace(SIBLING, (file) => file + query);
    },
    renderer: {
      html: ({ text }) => html`${text}`.source,
      heading({ tokens, depth, text }) {
        if (depth === 2) isReadOnly = text !== 'Mitigation';
        const id = text
          .toLowerCase()
          .replaceAll(' ', '-')
          .replaceAll(/[^\w-]/g, '');
        return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
      code: ({ text, lang }) => lang === 'sh' && commands(fill(text, topic, isReadOnly)).source,
    },
  });
  return new Markup(marked.parse(stepsFor(markdown, topic?.alert === alert ? topic : undefined), { async: false }));
}

function commands({ text, unset }: Filled): Markup {
  return html`<div class="commands">
    <pre><code>${text}</code></pre>
    <small>${unset.length > 0 && `First set ${unset.join(', ')}.`}</small>
    <button type="button">Copy</button>
  </div>`;
}
