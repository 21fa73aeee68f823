import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { formatAddress } from '../../core/address.ts';
import { backoff, pause } from '../../core/backoff.ts';
import { formatDuration } from '../../core/duration.ts';
import { describeError } from '../../core/errors.ts';
import type { SourceStatus } from '../../core/target.ts';
import { Link, type LinkSettings, type OnReport } from './link.ts';

const MAX_SENTINELS_PER_NAME = 32;

/** The addresses of one family, since a host with both is still one sentinel. */
async function resolve(host: string): Promise<string[]> {
  const found = await lookup(host, { all: true });
  const ipv4 = found.filter(({ family }) => family === 4);
  const addresses = [...new Set((ipv4.length > 0 ? ipv4 : found).map(({ address }) => address))].sort();
  if (addresses.length > MAX_SENTINELS_PER_NAME) {
    throw new Error(`the name has more than the limit of ${MAX_SENTINELS_PER_NAME} addresses`);
  }
  return addresses;
}

/** One configured address: a sentinel, or a name that stands for several, such as a headless Service. */
export class Endpoint {
  /** The address as configured, with its port. */
  readonly name: string;
  readonly #settings: LinkSettings;
  readonly #onReport: OnReport;
  readonly #onChange: () => void;
  readonly #stopped = new AbortController();
  readonly #links = new Map<string, Link>();
  #lookupError: string | undefined;
  /** Once a name has had several addresses, its sentinels keep going by address, so that their labels hold still. */
  #several = false;

  constructor(settings: LinkSettings, onReport: OnReport, onChange: () => void) {
    this.name = formatAddress(settings.address);
    this.#settings = settings;
    this.#onReport = onReport;
    this.#onChange = onChange;
  }

  get links(): Link[] {
    return [...this.#links.values()];
  }

  /** Up only if every sentinel behind it is; undefined until they have had a first try. */
  status(): SourceStatus | undefined {
    const { links } = this;
    const errors = links.flatMap(({ name, current }) =>
      current.state === 'down' ? [this.#several ? `${name}: ${current.error}` : current.error] : [],
    );
    if (links.length === 0 && this.#lookupError !== undefined) errors.push(this.#lookupError);
    if (errors.length === 0 && !links.some(({ current }) => current.state === 'up')) return undefined;
    return { source: 'sentinel', target: this.name, error: errors.join('; ') || null };
  }

  start(): void {
    const { host } = this.#settings.address;
    if (isIP(host)) this.#linkTo([host]);
    else void this.#followName(host);
  }

  stop(): void {
    this.#stopped.abort();
    for (const link of this.#links.values()) link.stop();
  }

  /** A failed look-up changes nothing for sentinels that are already known. */
  async #followName(host: string): Promise<void> {
    const { signal } = this.#stopped;
    const { once, pollInterval, timeout } = this.#settings;
    for (let failures = 1; !signal.aborted; failures++) {
      // A look-up cannot be cancelled, so a slow one is reported and then waited for.
      const late = (): void => this.#lookupFailed(`the name was not resolved within ${formatDuration(timeout)}`);
      const timer = setTimeout(late, timeout).unref();
      try {
        const addresses = await resolve(host);
        this.#several ||= addresses.length > 1;
        if (!signal.aborted) this.#linkTo(this.#several ? addresses : [host]);
      } catch (error) {
        this.#lookupFailed(describeError(error));
      }
      clearTimeout(timer);
      if (once) return;
      const wait = Math.min(pollInterval, backoff(this.#links.size > 0 ? Infinity : failures));
      await pause(wait, signal);
    }
  }

  #lookupFailed(error: string): void {
    if (this.#stopped.signal.aborted || this.#lookupError === error) return;
    this.#lookupError = error;
    this.#onChange();
  }

  #linkTo(hosts: readonly string[]): void {
    const gone = [...this.#links].filter(([host]) => !hosts.includes(host));
    const added = hosts.filter((host) => !this.#links.has(host));
    for (const [host, link] of gone) {
      link.stop();
      this.#links.delete(host);
    }
    for (const host of added) {
      const address = { host, port: this.#settings.address.port };
      const link = new Link(formatAddress(address), { ...this.#settings, address }, this.#onReport);
      this.#links.set(host, link);
      link.start();
    }
    if (gone.length > 0) this.#onChange();
  }
}
