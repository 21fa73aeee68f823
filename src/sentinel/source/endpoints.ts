import type { SourceStatus } from '../../core/target.ts';
import type { Aim } from '../../core/topic.ts';
import type { Roster } from '../model/snapshot.ts';
import type { SentinelConfig } from '../schema.ts';
import { Endpoint } from './endpoint.ts';
import type { Link, OnReport } from './link.ts';
import { directly } from './reach.ts';

/** One source of a group: a configured address, or a pod. With no link and a status, it is a sentinel that is down. */
export interface GroupEndpoint {
  readonly name: string;
  readonly links: readonly Link[];
  /** No Service sends clients to it, so it shows as down, though what it says still counts. */
  readonly isUnready?: boolean;
  /** Undefined until it has been tried. */
  status(): SourceStatus | undefined;
}

/** Where the sentinels of a group are. */
export interface Endpoints {
  readonly current: readonly GroupEndpoint[];
  /** Sentinels that have left and may come back under the same name. Their counters are kept. */
  readonly departed: readonly string[];
  /** Of a discovered group: the pods around it while they can be listed, and the labels that may mark its master. */
  readonly pods?: Roster['pods'];
  readonly masterLabels?: readonly string[];
  /** How a runbook's commands reach them. */
  reach(roster: Roster): Aim['reach'];
  /** The command for a page about the group, if not `redis-cli`. It names no pod, since a rollout outruns its page. */
  listCommand?(): string;
  start(): void;
  stop(): void;
}

export interface Listeners {
  readonly once: boolean;
  readonly onReport: OnReport;
  readonly onChange: () => void;
}

export function configuredEndpoints(config: SentinelConfig, { once, onReport, onChange }: Listeners): Endpoints {
  const { username, passwordFile, password, pollInterval, timeout } = config;
  const current = config.addresses.map(({ host, port, secure }) => {
    const tls = config.tls ?? (secure ? {} : undefined);
    const settings = {
      address: { host, port },
      configuredHost: host,
      username,
      passwordFile,
      password,
      tls,
      timeout,
      pollInterval,
      once,
    };
    return new Endpoint(settings, onReport, onChange);
  });
  return {
    current,
    departed: [],
    reach: () => directly(config),
    start: () => current.forEach((endpoint) => endpoint.start()),
    stop: () => current.forEach((endpoint) => endpoint.stop()),
  };
}
