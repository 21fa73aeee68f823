/** Label selectors, as kubectl and the API server read them. */
import * as z from 'zod';
import { parsedBy, text } from '../core/fields.ts';
import type { RawObject } from './cluster.ts';
import { stringAt } from './raw.ts';

export type Requirement =
  | { readonly key: string; readonly operator: 'exists' | 'absent' }
  | { readonly key: string; readonly operator: 'in' | 'notin'; readonly values: readonly string[] }
  | { readonly key: string; readonly operator: '<' | '>'; readonly bound: number };

/** Every requirement must hold, so an empty selector matches everything. */
export type LabelSelector = readonly Requirement[];

const NAME = /^[A-Za-z0-9](?:[\w.-]{0,61}[A-Za-z0-9])?$/;
const DNS_LABEL = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?$/;
const SYMBOL = /^[!=<>(),]/;
const TOKEN = /[!=]=|[!=<>(),]|[^ \t\r\n!=<>(),]+/g;

function isLabelKey(key: string): boolean {
  const slash = key.indexOf('/');
  if (slash === -1) return NAME.test(key);
  const prefix = key.slice(0, slash);
  return slash <= 253 && prefix.split('.').every((part) => DNS_LABEL.test(part)) && NAME.test(key.slice(slash + 1));
}

function isLabelValue(value: string): boolean {
  return value === '' || NAME.test(value);
}

/** Reads `a=b,c!=d,e in (f,g),h notin (i),j,!k,l>1`. The error says what was expected. */
export function parseLabelSelector(selector: string): LabelSelector {
  const tokens = selector.match(TOKEN) ?? [];
  let position = 0;

  function fail(expected: string): never {
    const token = tokens[position];
    const found = token === undefined ? 'the end' : `"${token.slice(0, 80)}"`;
    throw new Error(`"${selector.slice(0, 200)}" is not a label selector: expected ${expected}, found ${found}`);
  }

  function take(token: string): boolean {
    if (tokens[position] !== token) return false;
    position++;
    return true;
  }

  function word(expected: string, isValid: (word: string) => boolean): string {
    const token = tokens[position];
    const found = token === undefined || SYMBOL.test(token) ? '' : token;
    if (!isValid(found)) fail(expected);
    if (found !== '') position++;
    return found;
  }

  const value = (): string => word('a label value', isLabelValue);

  function valueList(): string[] {
    if (!take('(')) fail('"("');
    const values = [value()];
    while (take(',')) values.push(value());
    if (!take(')')) fail('"," or ")"');
    return values;
  }

  function requirement(): Requirement {
    const negated = take('!');
    const key = word('a label name', isLabelKey);
    if (negated) return { key, operator: 'absent' };
    if (take('=') || take('==')) return { key, operator: 'in', values: [value()] };
    if (take('!=')) return { key, operator: 'notin', values: [value()] };
    for (const operator of ['in', 'notin'] as const) {
      if (take(operator)) return { key, operator, values: valueList() };
    }
    for (const operator of ['<', '>'] as const) {
      if (take(operator)) return { key, operator, bound: Number(word('a number', (bound) => /^\d+$/.test(bound))) };
    }
    return { key, operator: 'exists' };
  }

  if (tokens.length === 0) return [];
  const requirements = [requirement()];
  while (take(',')) requirements.push(requirement());
  if (position < tokens.length) fail('an operator or ","');
  return requirements;
}

/** `labels` is an object's `metadata.labels`. */
export function matchesLabels(selector: LabelSelector, labels: RawObject): boolean {
  return selector.every((requirement) => holds(requirement, stringAt(labels, requirement.key)));
}

function holds(requirement: Requirement, value: string | undefined): boolean {
  switch (requirement.operator) {
    case 'exists':
      return value !== undefined;
    case 'absent':
      return value === undefined;
    case 'in':
      return value !== undefined && requirement.values.includes(value);
    case 'notin':
      return value === undefined || !requirement.values.includes(value);
    case '<':
      return /^\d+$/.test(value ?? '') && Number(value) < requirement.bound;
    case '>':
      return /^\d+$/.test(value ?? '') && Number(value) > requirement.bound;
  }
}

/** A configuration field that holds a label selector. It is checked, and stays text. */
export function labelSelector(): z.ZodType<string, string> {
  return text().transform(
    parsedBy((selector: string) => {
      parseLabelSelector(selector);
      return selector;
    }),
  );
}

/** A configuration field that holds the name of a label or an annotation. */
export function labelKey(): z.ZodType<string, string> {
  return text().refine(isLabelKey, 'is not the name of a label or annotation, such as example.com/workspace-id');
}
