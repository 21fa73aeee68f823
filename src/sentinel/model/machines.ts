/** Where a group's servers and sentinels run. */
import { type Address, canonicalHost } from '../../core/address.ts';
import type { Listing, Roster } from './snapshot.ts';

export interface Machine {
  /** Every name and address that it is known by. */
  readonly hosts: readonly string[];
  readonly node: string | undefined;
}

export const isLoopback = (host: string): boolean => ['127.0.0.1', '::1', 'localhost'].includes(canonicalHost(host));

export function machineAt(addresses: readonly Address[], { pods }: Roster): Machine {
  const pod = addresses.map((address) => pods?.at(address)).find(Boolean);
  const hosts = addresses.map(({ host }) => (isLoopback(host) ? 'localhost' : canonicalHost(host)));
  return { hosts: pod ? [...hosts, pod.uid] : hosts, node: pod?.node };
}

export function machineOfSentinel({ sentinel }: Listing, roster: Roster): Machine {
  return machineAt(roster.answering.get(sentinel)?.addresses ?? [], roster);
}
