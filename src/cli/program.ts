import { basename } from 'node:path';
import { Command, CommanderError, type CommandUnknownOpts } from '@commander-js/extra-typings';
import { UsageError } from '../core/errors.ts';
import { auditFailure } from '../core/log.ts';
import { VERSION } from '../core/version.ts';
import { check } from './check.ts';
import { orphans } from './fix-orphans.ts';
import { scaleDown } from './fix-scale-down.ts';
import { generate } from './generate.ts';
import { init } from './init.ts';
import { EXIT, exit, print } from './process.ts';
import { serve } from './serve.ts';

const STATUSES = `
Exit status:
  0   nothing found; for fix, nothing to do or all done
  1   findings; for fix, a plan that is not applied, is refused or partly fails
  2   bad usage or configuration
  3   a source could not be read
  70  an internal error
  74  the output or the audit log could not be written`;

const fix = new Command('fix')
  .description('Cleans up orphans, or corrects scale-down annotations.')
  .addCommand(orphans)
  .addCommand(scaleDown)
  .usage('orphans|scale-down [options]')
  .allowUnknownOption()
  .allowExcessArguments()
  .action(() => {
    throw new UsageError('fix must be followed by orphans or scale-down; see fix --help');
  });

const version = new Command('version').description('Shows the version.').action(() => print(`driftwatch ${VERSION}\n`));

const program = new Command('driftwatch')
  .description('Finds state that has drifted. With no command, it runs serve.')
  .version(`driftwatch ${VERSION}`, '--version', 'Shows the version.')
  .addCommand(serve)
  .addCommand(check)
  .addCommand(init)
  .addCommand(generate)
  .addCommand(fix)
  .addCommand(version)
  .helpCommand('help [command]', 'Shows the help of a command.')
  .addHelpText('after', () => `\n${serve.helpInformation().trimEnd()}`)
  .addHelpText('afterAll', STATUSES);

function configure(command: CommandUnknownOpts): void {
  command
    .helpOption('-h, --help', 'Shows this help.')
    .configureHelp({
      optionTerm: ({ flags }) => flags.replaceAll(/[<>]/g, ''),
      subcommandTerm: (each) => `${command === fix ? 'fix ' : ''}${each.name()}`,
    })
    .configureOutput({ writeOut: print, outputError: () => {} })
    .exitOverride();
  command.commands.forEach(configure);
}

/** Commander's own default command would also be given a mistyped one, and its `help` goes one level deep. */
function spellOut(args: readonly string[]): readonly string[] {
  const [first = '--', ...rest] = args;
  if (first === 'help' && rest[0] === 'fix') return [...rest, '--help'];
  // Nobody who types `kubectl driftwatch` wants a server.
  const usual = basename(process.argv[1] ?? '').startsWith('kubectl-') ? 'check' : 'serve';
  return first.startsWith('-') && first !== '--help' && first !== '-h' ? [usual, ...args] : args;
}

/** Runs a command line, and exits. A command that finds something sets `process.exitCode`. */
export async function run(args: readonly string[]): Promise<never> {
  configure(program);
  try {
    await program.parseAsync(spellOut(args), { from: 'user' });
  } catch (error) {
    if (error instanceof UsageError) return exit(EXIT.usage, error.message);
    if (!(error instanceof CommanderError)) throw error;
    // For `help` with an unknown command, commander has shown the help in place of a message.
    const message = error.code === 'commander.help' ? undefined : error.message.replace(/^error: /, '');
    if (error.exitCode !== 0) return exit(EXIT.usage, message);
  }
  // If the last audit line is lost, the status says so.
  await auditFailure();
  return exit(Number(process.exitCode ?? EXIT.clean));
}
