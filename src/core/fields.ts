/**
 * The field types of configuration files. The loader hands every scalar over as the text that was typed, and drops
 * keys with no value, so `5` and `"5"` are one thing and a name such as `1.10` stays whole. The unions with numbers
 * and booleans are for editors, through the JSON Schema.
 */
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { formatDuration, parseDuration } from './duration.ts';
import { describeError } from './errors.ts';
import { homeFolder } from './files.ts';

// Each schema reads one file, so compiling it would cost more than it saves.
z.config({ jitless: true });

export type Field<T> = z.ZodType<T, string | number | boolean>;

/** A schema for each key of `T`. */
export type Fields<T> = { [K in keyof T]-?: z.ZodType<T[K]> };

/** What the schema that a function builds gives. */
export type Parsed<F extends (...args: never[]) => z.ZodType> = Readonly<z.output<ReturnType<F>>>;

/** Turns a parser that throws into a transform whose error lands on the key's line. */
export function parsedBy<I, T>(parse: (input: I) => T): (input: I, context: z.RefinementCtx) => T {
  return (input, context) => {
    try {
      return parse(input);
    } catch (error) {
      context.addIssue({ code: 'custom', message: describeError(error) });
      return z.NEVER;
    }
  };
}

export function text(): z.ZodString {
  return z.string().trim().min(1, 'is empty');
}

/** A file's path, made absolute from the folder of the file that names it. */
export function filePath(folder: string): z.ZodType<string, string> {
  return text().transform(
    parsedBy((path: string) => {
      if (!path.startsWith('~/')) return resolve(folder, path);
      const home = homeFolder();
      if (home === undefined)
        throw new Error('begins with ~, but this user has no home; set HOME, or give the full path');
      return join(home, path.slice(2));
    }),
  );
}

/** A Prometheus duration, as milliseconds. Give its default with `.prefault('5m')`. */
export function duration({ min = 0, max = Infinity }: { min?: number; max?: number } = {}): z.ZodType<number, string> {
  return z.string().transform(
    parsedBy((input: string) => {
      const value = parseDuration(input.trim());
      if (value < min) throw new Error(`${input} is below the minimum, ${formatDuration(min)}`);
      if (value > max) throw new Error(`${input} is above the maximum, ${formatDuration(max)}`);
      return value;
    }),
  );
}

export function number({ min = 0, max = Infinity, whole = false } = {}): Field<number> {
  return z.union([z.number(), z.string()], 'expected a number').transform(
    parsedBy((input: string | number) => {
      const typed = String(input).trim();
      if (!(whole ? /^-?\d+$/ : /^-?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i).test(typed)) {
        throw new Error(`"${typed.slice(0, 40)}" is not a ${whole ? 'whole number' : 'number, such as 0.25'}`);
      }
      const value = Number(typed);
      if (value < min) throw new Error(`${typed} is below the minimum, ${min}`);
      if (value > max || value === Infinity) throw new Error(`${typed} is above the maximum, ${max}`);
      return value;
    }),
  );
}

export function flag(): Field<boolean> {
  return z.union([z.boolean(), z.string()], 'expected true or false').transform(
    parsedBy((input: string | boolean) => {
      const typed = String(input).trim();
      if (/^(?:true|yes|on)$/i.test(typed)) return true;
      if (/^(?:false|no|off)$/i.test(typed)) return false;
      throw new Error(`"${typed.slice(0, 40)}" is neither true nor false`);
    }),
  );
}

/** Refuses a list in which two entries share a name. Use it with `.superRefine`. */
export function uniqueNames(entries: readonly { readonly name: string }[], context: z.RefinementCtx): void {
  const seen = new Set<string>();
  entries.forEach(({ name }, index) => {
    if (seen.has(name)) {
      context.addIssue({
        code: 'custom',
        path: [index, 'name'],
        message: `"${name}" is used twice; names must differ`,
      });
    }
    seen.add(name);
  });
}
