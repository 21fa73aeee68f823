#!/usr/bin/env node
import { UsageError } from '../core/errors.ts';
import { VERSION } from '../core/version.ts';
import { check } from './check.ts';
import { type Command, EXIT, Flags } from './flags.ts';
import { generate } from './generate.ts';
import { serve } from './serve.ts';
import { alignColumns } from './table.ts';

const COMMANDS: ReadonlyMap<string, Command> = new Map(Object.entries({ serve, check, generate }));

function help(command: Command, withCommands: boolean): string {
  const indent = (rows: string[][]): string[] => alignColumns(rows).map((line) => `  ${line}`);
  const flags = Object.entries(command.flags).map(([name, flag]) => [`--${name} ${flag.value ?? ''}`, flag.help]);
  const commands = [...COMMANDS].map(([name, { summary }]) => [name, summary]);
  return [
    `Usage: driftwatch ${command.usage}`,
    '',
    ...(withCommands ? ['Commands, each with its own --help:', ...indent(commands)] : [command.summary]),
    '',
    withCommands ? 'Flags of serve:' : 'Flags:',
    ...indent([...flags, ['--help', 'Shows this help.'], ['--version', 'Shows the version.']]),
    '',
    'Exit status: 0 nothing found, 1 findings, 2 bad usage or configuration, 3 a source could not be read.',
  ].join('\n');
}

async function main(args: readonly string[]): Promise<number> {
  const [first] = args;
  const name = first === undefined || first.startsWith('-') ? undefined : first;
  const command = name === undefined ? serve : COMMANDS.get(name);
  if (!command) throw new UsageError(`unknown command "${name}"; the commands are: ${[...COMMANDS.keys()].join(', ')}`);

  if (args.includes('--help') || args.includes('-h')) process.stdout.write(`${help(command, name === undefined)}\n`);
  else if (args.includes('--version')) process.stdout.write(`driftwatch ${VERSION}\n`);
  else return command.run(new Flags(args.slice(name === undefined ? 0 : 1), command));
  return EXIT.clean;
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
