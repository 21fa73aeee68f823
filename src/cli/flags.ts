/** The flags that commands share, and what commander lacks. */
import { Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { describeError } from '../core/errors.ts';
import { createLog, type Log, LOG_FORMATS, LOG_LEVELS, type LogFormat, type LogLevel } from '../core/log.ts';

export const CONFIG_FILE = new Option('--config.file <FILE>', 'The configuration file.').env('DRIFTWATCH_CONFIG_FILE');
export const OUTPUT = new Option('-o, --output <FORMAT>', 'How to print the result.')
  .choices(['table', 'json'] as const)
  .default('table' as const);
export const LOG_LEVEL = new Option('--log.level <LEVEL>', 'The lowest level that is logged.')
  .choices(LOG_LEVELS)
  .default('info' as const);
export const LOG_FORMAT = new Option('--log.format <FORMAT>', 'plain and logfmt are the same.')
  .choices(LOG_FORMATS)
  .default('plain' as const);
export const LISTEN_ADDRESS = new Option('--web.listen-address <ADDRESS>', 'host:port, or :port for every interface.')
  .env('DRIFTWATCH_LISTEN_ADDRESS')
  .default('127.0.0.1:10180');
export const WEB_CONFIG_FILE = new Option(
  '--web.config.file <FILE>',
  'TLS and basic auth, in the format of the Prometheus exporter-toolkit.',
);

export type LogFlags = {
  readonly 'log.level': LogLevel;
  readonly 'log.format': LogFormat;
};

export function openLog(flags: LogFlags): Log {
  return createLog(flags['log.level'], flags['log.format']);
}

/** The parser of a flag that may be given more than once. */
export function repeated(value: string, earlier: readonly string[] = []): readonly string[] {
  return [...earlier, value];
}

/** Makes what `parse` throws an error of usage that names the flag. */
export function parsedBy<T>(parse: (text: string) => T): (text: string) => T {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw new InvalidArgumentError(describeError(error));
    }
  };
}

/**
 * Commander would let the last of two flags win, and take a flag or an empty text for a value, so that an unset
 * `$ID` could change what is deleted. Nor does it know `--switch=false`.
 */
export class StrictCommand extends Command {
  override parseOptions(args: string[]): ReturnType<Command['parseOptions']> {
    if (args.includes('--help') || args.includes('-h')) return super.parseOptions(['--help']);
    const seen = new Set<Option>();
    const words = args.flatMap((word, index) => {
      const [, name = word, inline] = /^(-[^=]+)=(.*)$/s.exec(word) ?? [];
      const option = this.options.find(({ long, short }) => name === long || name === short);
      if (!option) return word;
      if (seen.has(option) && option.parseArg !== repeated) this.error(`${name} is given twice`);
      seen.add(option);
      if (option.required) {
        const next = args[index + 1];
        if (inline === undefined ? !next || next.startsWith('--') : !inline) this.error(`${name} needs a value`);
        return inline === undefined ? word : `${option.long}=${inline}`;
      }
      if (inline !== undefined && inline !== 'true' && inline !== 'false') this.error(`${name} takes no value`);
      return inline === 'false' ? [] : name;
    });
    return super.parseOptions(words);
  }
}
