import { formatAge, formatTime } from './duration.ts';
import { digest } from './grouping.ts';

/** Markup that is safe to embed. Any other value that reaches `html` is text, and is escaped. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Content = Markup | string | number | false | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === undefined || content === false) return '';
  if (typeof content === 'object') return content.map(render).join('');
  return String(content).replaceAll(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...contents: readonly Content[]): Markup {
  return new Markup(parts.map((part, index) => part + render(contents[index])).join(''));
}

export type Tone = 'critical' | 'warning' | 'info' | 'good' | 'quiet';

export function badge(tone: Tone, text: string): Markup {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export function age(time: number, now: number): Markup {
  return html`<time datetime="${formatTime(time)}" title="${formatTime(time)}">${formatAge(now - time)}</time>`;
}

/** An element's id, which is the same at each refresh and on each instance, whatever characters the names hold. */
export function idOf(kind: string, ...names: readonly (string | undefined)[]): string {
  return `${kind}-${digest(...names)}`;
}

/** `shard-2` comes before `shard-10`. */
export const compareNames = new Intl.Collator('en', { numeric: true }).compare;
