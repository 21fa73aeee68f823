import { parseArgs } from 'node:util';
import { describeError, UsageError } from '../core/errors.ts';
import { createLog, type Log, LOG_FORMATS, LOG_LEVELS } from '../core/log.ts';

export interface Flag {
  /** What its value is called in the help. A flag without one is a switch. */
  readonly value?: string;
  readonly multiple?: true;
  readonly help: string;
}

export interface Command {
  /** What follows `driftwatch` in the help's first line. */
  readonly usage: string;
  readonly summary: string;
  readonly flags: Readonly<Record<string, Flag>>;
  /** Gives the exit status. */
  readonly run: (flags: Flags) => Promise<number>;
}

export const EXIT = { clean: 0, findings: 1, usage: 2, unreadable: 3 } as const;

export const CONFIG_FLAG = { 'config.file': { value: 'FILE', help: 'The configuration file.' } };
export const LOG_FLAGS = {
  'log.level': { value: 'LEVEL', help: 'debug, info (the default), warn or error.' },
  'log.format': { value: 'FORMAT', help: 'plain (the default; also called logfmt) or json.' },
};
export const WEB_FLAGS = {
  'web.listen-address': { value: 'ADDRESS', help: 'Where to listen, as host:port or :port. Default: :10180.' },
  'web.config.file': { value: 'FILE', help: 'TLS and basic auth, in the format of the Prometheus exporter-toolkit.' },
};
export const DEFAULT_LISTEN_ADDRESS = ':10180';

/** A command line, read against the flags of its command. */
export class Flags {
  readonly #values = new Map<string, string[]>();

  constructor(args: readonly string[], { flags }: Pick<Command, 'flags'>) {
    const types = Object.entries(flags).map(
      ([name, { value }]) => [name, { type: value ? 'string' : 'boolean' }] as const,
    );
    const { tokens } = parseArgs({ args: [...args], options: Object.fromEntries(types), strict: false, tokens: true });
    for (const token of tokens) {
      if (token.kind === 'positional') {
        throw new UsageError(`unexpected argument "${token.value}"; see --help`);
      }
      if (token.kind !== 'option') continue;
      const flag = Object.hasOwn(flags, token.name) ? flags[token.name] : undefined;
      if (!flag) throw new UsageError(`unknown flag ${token.rawName}; see --help`);
      if (flag.value && (!token.value || (!token.inlineValue && token.value.startsWith('--')))) {
        throw new UsageError(`${token.rawName} needs a value: ${token.rawName} ${flag.value}`);
      }
      if (!flag.value && token.value !== undefined && token.value !== 'true' && token.value !== 'false') {
        throw new UsageError(`${token.rawName} takes no value`);
      }
      if (this.#values.has(token.name) && !flag.multiple) throw new UsageError(`${token.rawName} is given twice`);
      this.#values.set(token.name, [...this.all(token.name), token.value ?? 'true']);
    }
  }

  all(name: string): readonly string[] {
    return this.#values.get(name) ?? [];
  }

  text(name: string): string | undefined {
    return this.all(name)[0];
  }

  required(name: string): string {
    const value = this.text(name);
    if (value === undefined) throw new UsageError(`--${name} is required; see --help`);
    return value;
  }

  isOn(name: string): boolean {
    return this.text(name) === 'true';
  }

  choice<T extends string>(name: string, choices: readonly T[], fallback: T): T {
    const value = this.text(name) ?? fallback;
    const choice = choices.find((candidate) => candidate === value);
    if (choice === undefined) throw new UsageError(`--${name} ${value}: must be one of: ${choices.join(', ')}`);
    return choice;
  }

  /** The value as `parse` reads it. What `parse` throws becomes a usage error that names the flag. */
  parsed<T>(name: string, parse: (text: string) => T): T | undefined {
    const value = this.text(name);
    try {
      return value === undefined ? undefined : parse(value);
    } catch (error) {
      throw new UsageError(`--${name}: ${describeError(error)}`);
    }
  }

  log(): Log {
    return createLog(this.choice('log.level', LOG_LEVELS, 'info'), this.choice('log.format', LOG_FORMATS, 'plain'));
  }
}
