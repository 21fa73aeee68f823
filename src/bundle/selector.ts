/** PromQL label matchers. A user's selector is parsed and written out again, so it can only ever be a selector. */
import { escapeUnprintable } from '../core/json.ts';

const OPERATORS = ['=~', '!~', '!=', '='] as const;

export interface Matcher {
  readonly label: string;
  readonly operator: (typeof OPERATORS)[number];
  readonly value: string;
  /** Keeps Grafana from reading `$name` or `[[name]]` in the value as a variable. */
  readonly hideFromGrafana?: boolean;
}

const MATCHER = /\s*([a-zA-Z_]\w*)\s*(=~|!~|!=|=)\s*("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)\s*(?:,|$)/gy;
const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\', '"': '"', "'": "'", n: '\n', t: '\t' };

function unquote(literal: string): string {
  const body = literal.slice(1, -1);
  if (literal.startsWith('`')) return body;
  return body.replaceAll(/\\(.)/g, (escape, letter: string) => {
    const meant = ESCAPES[letter];
    if (meant === undefined) throw new Error(`${escape} is no escape; write \\${escape} for a backslash`);
    return meant;
  });
}

/** JavaScript's dialect stands in for RE2, less what RE2 lacks: one bad expression makes Prometheus refuse the file. */
function checkPattern(pattern: string): void {
  if (/\(\?<?[=!]|\\[^aAbBdDfnpPrsStvwWxz\W_]/.test(pattern.replaceAll('\\\\', ''))) {
    throw new Error(`"${pattern}" has a look-around, back-reference or escape that Prometheus does not support`);
  }
  try {
    RegExp(pattern.replaceAll(/\(\?[imsU]+\)/g, '').replaceAll(/\(\?(?:[imsU]+:|P<\w+>)/g, '('));
  } catch {
    throw new Error(`"${pattern}" is not a regular expression`);
  }
}

export function parseSelector(text: string): Matcher[] {
  const body = text.replace(/^\s*\{(.*)\}\s*$/s, '$1').trim();
  const found = [...body.matchAll(MATCHER)];
  if (found.length === 0 || found.reduce((length, [whole]) => length + whole.length, 0) < body.length) {
    throw new Error('expected label matchers with quoted values, as in job="driftwatch", namespace=~"prod-.*"');
  }
  return found.map(([, label = '', symbol, literal = '']) => {
    const operator = OPERATORS.find((candidate) => candidate === symbol) ?? '=';
    const value = unquote(literal);
    if (operator.endsWith('~')) checkPattern(value);
    return { label, operator, value };
  });
}

/** A string literal of PromQL and of Go's templates, which have JSON's escapes. Go's YAML parser refuses some characters. */
export function quoted(text: string): string {
  return escapeUnprintable(JSON.stringify(text));
}

export function formatMatcher({ label, operator, value, hideFromGrafana }: Matcher): string {
  const literal = quoted(value);
  return label + operator + (hideFromGrafana ? literal.replaceAll('$', '\\x24').replaceAll('[', '\\x5b') : literal);
}
