import type { Severity } from '../core/finding.ts';

export interface AlertDefaults {
  readonly severity: Severity;
  readonly for: string;
  /** `5m` unless given. */
  readonly keepFiringFor?: string;
  /** How far back the alert counts events. Only alerts that have one accept the setting. */
  readonly window?: string;
  readonly threshold?: {
    readonly value: number;
    readonly min: number;
    readonly max?: number;
    readonly whole: boolean;
    readonly meaning: string;
  };
  readonly minWorkspaces?: number;
}

export const KEEP_FIRING_FOR = '5m';

/** Every alert, with what a user can tune. The workspace checks have waited out a grace period before `for` begins. */
export const ALERT_DEFAULTS = {
  WorkspaceOrphaned: {
    severity: 'warning',
    for: '15m',
    threshold: { value: 1, min: 1, whole: true, meaning: 'Orphans of one cluster, platform and reason.' },
  },
  WorkspaceBackupFailed: { severity: 'critical', for: '0s' },
  WorkspaceBackupSlow: { severity: 'warning', for: '5m' },
  WorkspacePostStartFailing: {
    severity: 'warning',
    for: '5m',
    window: '30m',
    threshold: { value: 0.2, min: 0, max: 1, whole: false, meaning: 'Failed hooks per workspace start.' },
    minWorkspaces: 3,
  },
  WorkspacePostStartHung: { severity: 'info', for: '10m' },
  WorkspaceStuckTerminating: { severity: 'warning', for: '10m' },
  WorkspaceCleanupBlocked: { severity: 'warning', for: '10m' },
  NodeScaleDownUnprotected: { severity: 'critical', for: '2m' },
  // Gitpod's node-labeler takes up to five minutes to sweep a node.
  NodeScaleDownPinned: { severity: 'warning', for: '30m' },

  SentinelFailover: { severity: 'warning', for: '0s', keepFiringFor: '0s', window: '10m' },
  // Sentinel tries again every two failover timeouts, which is six minutes by default.
  SentinelFailoverAborted: { severity: 'warning', for: '0s', window: '10m' },
  SentinelShardFlapping: {
    severity: 'critical',
    for: '0s',
    window: '30m',
    threshold: { value: 3, min: 2, whole: true, meaning: 'Failovers of one shard within the window.' },
  },
  SentinelMasterDown: { severity: 'critical', for: '1m' },
  SentinelNoPromotableReplica: { severity: 'warning', for: '5m' },
  SentinelNoQuorum: { severity: 'warning', for: '5m' },
  SentinelsDisagree: { severity: 'critical', for: '2m' },
  SentinelGroupUnreachable: { severity: 'critical', for: '2m' },
  // Sentinel never forgets a replica, so every pod that is replaced leaves a dead one behind.
  SentinelReplicaDown: { severity: 'info', for: '10m' },
  SentinelReplicaUnsynced: { severity: 'warning', for: '15m' },
  SentinelEventsUnheard: { severity: 'warning', for: '15m' },

  TwemproxySlaveRwUsingMaster: { severity: 'critical', for: '1m' },
  TwemproxySlaveRwUsingReadOnly: { severity: 'warning', for: '5m' },
  TwemproxyMastersUsingReplica: { severity: 'critical', for: '1m' },
  TwemproxyBackendDown: { severity: 'critical', for: '1m' },
  TwemproxyUnknownBackend: { severity: 'warning', for: '10m' },
  TwemproxyConfigStale: { severity: 'warning', for: '10m' },

  DriftwatchSourceDown: { severity: 'warning', for: '5m' },
  DriftwatchMissing: { severity: 'critical', for: '5m' },
  DriftwatchReplicaDown: { severity: 'warning', for: '15m' },
  DriftwatchReloadRejected: { severity: 'warning', for: '5m' },
} as const satisfies Record<string, AlertDefaults>;

export type AlertName = keyof typeof ALERT_DEFAULTS;

export const ALERT_NAMES: readonly AlertName[] = Object.keys(ALERT_DEFAULTS).filter(
  (name): name is AlertName => name in ALERT_DEFAULTS,
);
