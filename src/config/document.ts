/** Reads a YAML or JSON file against a schema. Each error is `file:line: key: cause`. */
import { type Document, isAlias, isMap, isNode, isScalar, isSeq } from 'yaml';
import type { z } from 'zod';
import { describeError, UsageError } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import { readYaml } from '../core/yaml.ts';
import { explainIssue, type Problem, toProblems } from './issues.ts';

const SIZE_LIMIT_BYTES = 1024 * 1024;
const PROBLEMS_SHOWN = 20;

export async function readDocument<T>(path: string, schema: z.ZodType<T>): Promise<T> {
  const text = await readText(path, SIZE_LIMIT_BYTES).catch((error: unknown) => {
    throw new UsageError(describeError(error));
  });
  return parseDocument(text, path, schema);
}

function parseDocument<T>(text: string, file: string, schema: z.ZodType<T>): T {
  const { documents, problem: syntax, lineAt } = readYaml(text);
  const place = (offset: number): string => `${file}:${lineAt(offset)}`;
  if (syntax) throw new UsageError(`${place(syntax.offset)}: not valid YAML: ${syntax.cause}`);
  const [document, second] = documents;
  if (second) throw new UsageError(`${place(second.range[0])}: a second YAML document; remove this "---" to join them`);

  const result = schema.safeParse(toData(document, file) ?? {}, { error: explainIssue });
  if (result.success) return result.data;

  const lines = toProblems(result.error.issues)
    .slice(0, PROBLEMS_SHOWN)
    .map((problem) => ({ problem, offset: document ? offsetOf(document, document.contents, problem.path, 0) : 0 }))
    .sort((a, b) => a.offset - b.offset)
    .map(({ problem, offset }) => `${place(offset)}: ${formatPath(problem.path)}: ${problem.message}`);
  throw new UsageError(lines.join('\n'));
}

/** A key with no value is undefined: it takes its default, and is still an error if misspelt. */
function toData(document: Document | undefined, file: string): unknown {
  const withoutNull = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(withoutNull);
    if (typeof value !== 'object') return value;
    if (value === null) return undefined;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutNull(inner)]));
  };
  try {
    return withoutNull(document?.toJS({ maxAliasCount: 10_000 }));
  } catch (error) {
    const cause = error instanceof RangeError ? 'it holds itself' : describeError(error);
    throw new UsageError(`${file}: not valid YAML: ${cause}`);
  }
}

/** Where the deepest part of `path` that exists was written, through aliases and merges. */
function offsetOf(document: Document, from: unknown, path: Problem['path'], fallback: number): number {
  const [step, ...rest] = path;
  const child = step === undefined ? undefined : childOf(document, from, step);
  return child ? offsetOf(document, child.value, rest, child.offset ?? fallback) : fallback;
}

function childOf(
  document: Document,
  from: unknown,
  step: PropertyKey,
): { value: unknown; offset: number | undefined } | undefined {
  const node = isAlias(from) ? from.resolve(document) : from;
  const offset = (part: unknown): number | undefined => (isNode(part) ? part.range?.[0] : undefined);
  if (isSeq(node) && typeof step === 'number') return { value: node.items[step], offset: offset(node.items[step]) };
  if (!isMap(node)) return undefined;
  const pairNamed = (name: PropertyKey): (typeof node.items)[number] | undefined =>
    node.items.find(({ key }) => isScalar(key) && key.source === name);
  const pair = pairNamed(step);
  if (pair) return { value: pair.value, offset: offset(pair.key) };
  const merged = pairNamed('<<')?.value;
  return (isSeq(merged) ? merged.items : [merged]).map((source) => childOf(document, source, step)).find(Boolean);
}

function formatPath(path: Problem['path']): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`));
  return steps.join('').replace(/^\./, '') || '(top level)';
}
