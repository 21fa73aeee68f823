import { claimedTwice } from './claimed-twice.ts';
import { clientsRefused } from './clients-refused.ts';
import { flapping } from './flapping.ts';
import { loopbackAddress } from './loopback-address.ts';
import { masterDown } from './master-down.ts';
import { masterHost } from './master-host.ts';
import { masterIsReplica } from './master-is-replica.ts';
import { masterLabel } from './master-label.ts';
import { noPromotableReplica } from './no-promotable-replica.ts';
import { noQuorum } from './no-quorum.ts';
import { replicaDegraded } from './replica-degraded.ts';
import { restartedEmpty } from './restarted-empty.ts';
import { sentinelsDisagree } from './sentinels-disagree.ts';
import { settingsDiffer } from './settings-differ.ts';
import { shardMissing } from './shard-missing.ts';
import { tooFewReplicas } from './too-few-replicas.ts';
import { twoMasters } from './two-masters.ts';
import { unexpectedSentinels } from './unexpected-sentinels.ts';
import { lockedOut, weakServers } from './weak-members.ts';
import { writesRefused } from './writes-refused.ts';
import { writesToReplica } from './writes-to-replica.ts';

/** Those that run for each shard that is monitored. */
export const SHARD_CHECKS = [
  masterDown,
  noPromotableReplica,
  noQuorum,
  sentinelsDisagree,
  twoMasters,
  masterIsReplica,
  writesRefused,
  restartedEmpty,
  flapping,
  tooFewReplicas,
  unexpectedSentinels,
  replicaDegraded,
  lockedOut,
  weakServers,
  settingsDiffer,
  claimedTwice,
  writesToReplica,
  masterLabel,
  clientsRefused,
  loopbackAddress,
  masterHost,
];

export const SENTINEL_CHECKS = [...SHARD_CHECKS, shardMissing];
