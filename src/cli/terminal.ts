/** What is done only for a person at a terminal. */
import { styleText } from 'node:util';

export interface Look {
  readonly paint: (style: Parameters<typeof styleText>[0], text: string) => string;
  /** Undefined where lines may be as long as they are. */
  readonly width: number | undefined;
}

const PROGRESS_EVERY_MS = 500;

export function lookOf(stream: NodeJS.WriteStream): Look {
  const hasColours = stream.isTTY && stream.hasColors();
  return {
    paint: (style, text) => (hasColours ? styleText(style, text, { validateStream: false }) : text),
    width: (stream.isTTY && stream.columns) || undefined,
  };
}

/** Breaks between words, and never within quotes, which hold commands to copy. */
export function wrap(text: string, width: number | undefined, indent = ''): string {
  if (width === undefined) return `${indent}${text}\n`;
  const lines: string[] = [];
  for (const [word] of text.matchAll(/(?:"[^"]*"|\S)+/g)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(indent + word);
  }
  return `${lines.join('\n')}\n`;
}

/** Shows on one line of standard error how far the work is, once it takes a while. */
export async function withProgress<T>(work: Promise<T>, describe: () => string | undefined): Promise<T> {
  if (!process.stderr.isTTY) return work;
  let isShown = false;
  const timer = setInterval(() => {
    const text = describe();
    if (text === undefined) return;
    process.stderr.write(`\r\u001B[K${text}`);
    isShown = true;
  }, PROGRESS_EVERY_MS);
  return work.finally(() => {
    clearInterval(timer);
    if (isShown) process.stderr.write('\r\u001B[K');
  });
}
