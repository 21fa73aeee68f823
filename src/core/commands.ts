/** Puts a topic's values into a runbook's shell commands. A variable is written `${NAME:?}`, within double quotes. */
import type { Topic } from './topic.ts';
import { shellWord } from './wording.ts';

const VARIABLE = /\$\{([A-Z][A-Z0-9_]*):\?\}/g;
/** A word in single quotes is matched too, so that double quotes within it open nothing. */
const QUOTED_WORD = /'[^']*'|"([^"]*)"/g;
/** A line that stops a chain of commands before the first has run, if a later one lacks a value. */
const GUARD = /^: [^$\n]*&&\n\s*/;
const END_OF_COMMAND = /(?<![\\|&])\n/;
/** Means the same to any shell within double quotes. */
const PLAIN = /^\w[\w.:@/=,-]*$/;
/** A terminal acts on control characters before the shell sees any quote, and the others hide what is copied. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u;

export interface Filled {
  readonly text: string;
  /** The variables that the reader must still set. */
  readonly unset: readonly string[];
}

export const variablesIn = (text: string): string[] => [...text.matchAll(VARIABLE)].map(([, name = '']) => name);

export const commandsIn = (block: string): string[] => block.trim().split(END_OF_COMMAND);

export function fill(block: string, topic: Topic | undefined, isReadOnly: boolean): Filled {
  const known = { ...topic?.aim?.valuesOf(topic), ...topic?.values };
  const commands = commandsIn(block).flatMap((command) => {
    let choices: Record<string, string>[] = [{}];
    for (const name of new Set(variablesIn(command))) {
      const values = [known[name] ?? []].flat().filter((value) => value !== '' && !UNPRINTABLE.test(value));
      if (values.length > 0) choices = choices.flatMap((one) => values.map((value) => ({ ...one, [name]: value })));
    }
    return choices.map((values) => substitute(topic?.aim?.reach?.(command, values, isReadOnly) ?? command, values));
  });
  const unset = new Set(commands.flatMap((command) => command.unset));
  return { text: commands.map(({ text }) => text).join('\n'), unset: [...unset] };
}

function substitute(command: string, values: Readonly<Record<string, string>>): Filled {
  const unset: string[] = [];
  const text = command.replaceAll(QUOTED_WORD, (word, inside: string | undefined) => {
    if (inside === undefined) return word;
    const pieces: string[] = [];
    let quoted = '';
    for (const [index, part] of inside.split(VARIABLE).entries()) {
      const value = index % 2 === 0 ? part : values[part];
      if (value === undefined) unset.push(part);
      if (index % 2 === 0 || value === undefined || PLAIN.test(value)) {
        quoted += value ?? `\${${part}:?}`;
      } else {
        // An interactive shell expands `!` within double quotes.
        pieces.push(quoted && `"${quoted}"`, shellWord(value));
        quoted = '';
      }
    }
    return pieces.join('') + (quoted === '' && pieces.length > 0 ? '' : `"${quoted}"`);
  });
  return { text: unset.length === 0 ? text.replace(GUARD, '') : text, unset };
}
