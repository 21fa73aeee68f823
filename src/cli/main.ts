#!/usr/bin/env node
import { UsageError } from '../core/errors.ts';
import { VERSION } from '../core/version.ts';
import { check } from './check.ts';
import { orphans } from './fix-orphans.ts';
import { scaleDown } from './fix-scale-down.ts';
import { type Command, EXIT, Flags } from './flags.ts';
import { generate } from './generate.ts';
import { serve } from './serve.ts';
import { alignColumns } from './table.ts';

const FIXES: ReadonlyMap<string, Command> = new Map(
  Object.entries({ 'fix orphans': orphans, 'fix scale-down': scaleDown }),
);
const COMMANDS: ReadonlyMap<string, Command> = new Map([...Object.entries({ serve, check, generate }), ...FIXES]);

const FIX_USAGE = 'Usage: driftwatch fix orphans|scale-down --config.file FILE [--apply] [flags]';
const STATUS = '0 nothing found, 1 findings';
const FIX_STATUS = '0 nothing to do or all done, 1 a plan that is not applied, is refused or partly fails';

const indent = (rows: string[][]): string[] => alignColumns(rows).map((line) => `  ${line}`);

function list(commands: ReadonlyMap<string, Command>): string[] {
  return [
    'Commands, each with its own --help:',
    ...indent([...commands].map(([name, { summary }]) => [name, summary])),
  ];
}

function help(command: Command, withCommands: boolean): string {
  const flags = Object.entries(command.flags).map(([name, flag]) => [`--${name} ${flag.value ?? ''}`, flag.help]);
  const status = [...FIXES.values()].includes(command) ? FIX_STATUS : STATUS;
  return [
    `Usage: driftwatch ${command.usage}`,
    '',
    ...(withCommands ? list(COMMANDS) : [command.summary]),
    '',
    withCommands ? 'Flags of serve:' : 'Flags:',
    ...indent([...flags, ['--help', 'Shows this help.'], ['--version', 'Shows the version.']]),
    '',
    `Exit status: ${status}, 2 bad usage or configuration, 3 a source could not be read.`,
  ].join('\n');
}

function print(text: string): number {
  process.stdout.write(`${text}\n`);
  return EXIT.clean;
}

async function main(args: readonly string[]): Promise<number> {
  const words = args.slice(0, args[0] === 'fix' ? 2 : 1).filter((word) => !word.startsWith('-'));
  const name = words.join(' ');
  const command = words.length === 0 ? serve : COMMANDS.get(name);
  if (!command && name !== 'fix') {
    throw new UsageError(`unknown command "${name}"; the commands are: ${[...COMMANDS.keys()].join(', ')}`);
  }
  if (args.includes('--help') || args.includes('-h')) {
    return print(command ? help(command, words.length === 0) : [FIX_USAGE, '', ...list(FIXES)].join('\n'));
  }
  if (args.includes('--version')) return print(`driftwatch ${VERSION}`);
  if (!command) throw new UsageError('fix must be followed by orphans or scale-down; see fix --help');
  return command.run(new Flags(args.slice(words.length), command));
}

// A reader that has left, such as `head`, is no error.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

const status = await main(process.argv.slice(2)).catch((error: unknown) => {
  if (!(error instanceof UsageError)) throw error;
  process.stderr.write(`${error.message.replaceAll(/^/gm, 'driftwatch: ')}\n`);
  return EXIT.usage;
});

// A name lookup or a credential plugin cannot be cancelled, so exit once the output is written.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
process.exit(status);
