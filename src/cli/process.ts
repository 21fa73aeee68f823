/** Signals, standard output and the exit status. */
import { once } from 'node:events';
import { describeError, errorCode } from '../core/errors.ts';
import { neverBlockOnTerminal, unlessUnread, writeWhole } from '../core/stdio.ts';
import { printable } from './table.ts';

/** The last two are EX_SOFTWARE and EX_IOERR of sysexits.h. Node.js itself uses those up to 14. */
export const EXIT = { clean: 0, findings: 1, usage: 2, unreadable: 3, internal: 70, unwritable: 74 } as const;

/** How long the end of a run that was stopped waits for a reader of its output. */
const LAST_OUTPUT_MS = 2000;

const stopping = new AbortController();
const stopped = once(stopping.signal, 'abort');
let writeFailure: string | undefined;
let printed = Promise.resolve();

/** Aborts at the first SIGTERM or SIGINT, or when output is lost. A second signal of one kind ends the process. */
export function stopSignal(): AbortSignal {
  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => stopping.abort(signal));
  neverBlockOnTerminal(process.stderr);
  return stopping.signal;
}

/** Stops the run, which then exits as `unwritable` whatever it found. */
export function failWrite(what: string, error: unknown): void {
  writeFailure ??= `${what} cannot be written: ${describeError(error)}`;
  stopping.abort();
}

export function print(text: string): void {
  printPieces([text]);
}

/** Takes each piece only when the last has been written. A reader that has left, such as `head`, is no error. */
export function printPieces(pieces: Iterable<string>): void {
  const write = async (): Promise<void> => {
    for (const piece of pieces) await writeWhole(process.stdout, piece);
  };
  printed = printed.then(write).catch((error: unknown) => {
    if (errorCode(error) !== 'EPIPE') failWrite('standard output', error);
  });
}

/** A name lookup or a credential plugin cannot be cancelled, so the process is ended once its output is written. */
export async function exit(status: number, message?: string): Promise<never> {
  if (status === EXIT.internal) stopping.abort();
  await untilStopped(printed).catch((error: unknown) => failWrite('standard output', error));
  await untilStopped(flushErrors(message)).catch(() => {});
  process.exit(writeFailure === undefined ? status : EXIT.unwritable);
}

/** Waits for a slow reader, such as a pager, but only briefly once the run has been told to stop. */
function untilStopped(writing: Promise<void>): Promise<void> {
  return Promise.race([writing, stopped.then(() => unlessUnread(writing, LAST_OUTPUT_MS))]);
}

function flushErrors(message: string | undefined): Promise<void> {
  const text = [message, writeFailure].flatMap((each) => each?.trimEnd().split('\n') ?? []);
  return writeWhole(process.stderr, text.map((line) => `driftwatch: ${printable(line)}\n`).join(''));
}
