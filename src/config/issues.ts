/** Puts zod's issues in the words of someone who edits YAML. Values are not repeated: one may be a secret. */
import * as z from 'zod';

export interface Problem {
  readonly path: readonly PropertyKey[];
  readonly message: string;
}

const SHAPES: Readonly<Record<string, string>> = {
  array: 'a list',
  object: 'keys with values',
  record: 'keys with values',
  string: 'a single value',
};

/** For issues that their schema gives no message. */
export function explainIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys') {
    const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
    return known.length > 0 ? `unknown key; the keys here are: ${known.join(', ')}` : 'unknown key';
  }
  if (issue.code === 'invalid_value') return `must be one of: ${issue.values.map(String).join(', ')}`;
  if (issue.code === 'invalid_union' && 'options' in issue && Array.isArray(issue.options)) {
    return `must be one of: ${issue.options.join(', ')}`;
  }
  if (issue.input === undefined) return 'is required, and has no value';
  if (issue.code === 'invalid_type') {
    const found = Array.isArray(issue.input) ? 'array' : typeof issue.input;
    return `expected ${SHAPES[issue.expected] ?? issue.expected}, but found ${SHAPES[found] ?? found}`;
  }
  if (issue.code === 'too_small' && issue.minimum === 1) return 'is empty';
  return undefined;
}

export function toProblems(issues: readonly z.core.$ZodIssue[], base: Problem['path'] = []): Problem[] {
  return issues.flatMap((issue): Problem[] => {
    const path = [...base, ...issue.path];
    if (issue.code === 'unrecognized_keys') {
      return issue.keys.map((key) => ({ path: [...path, key], message: issue.message }));
    }
    if (issue.code === 'invalid_key') return toProblems(issue.issues, path);
    if (issue.code === 'invalid_union') {
      // The alternative that has the right shape says best what is wrong.
      const fitting = issue.errors.find(([first]) => first && (first.code !== 'invalid_type' || first.path.length > 0));
      if (fitting) return toProblems(fitting, path);
    }
    return [{ path, message: issue.message }];
  });
}
