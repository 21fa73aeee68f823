import type { Moment } from '../../core/clock.ts';
import { earliest } from '../../core/grouping.ts';
import type { TargetContext } from '../../core/target.ts';
import type { Query } from '../../kubernetes/cluster.ts';
import type { Counters } from '../../metrics/counters.ts';
import { backupFailures, startFailures } from '../metrics.ts';
import { aimAt } from '../model/aim.ts';
import type { ClusterSnapshot, PlatformSnapshot } from '../model/snapshot.ts';
import { StartCounter } from '../model/start-counter.ts';
import { type Look, StartHistory } from '../model/starts/history.ts';
import { START_FAILURES } from '../model/starts/report.ts';
import { workspaceSubject } from '../model/workspace-object.ts';
import type { Platform } from '../platforms/platform.ts';
import { BackupHistory } from './backup-history.ts';
import { PodHistory } from './pod-history.ts';
import { type PlatformQueries, queriesOf } from './queries.ts';

/** What is remembered of one platform in one cluster. It learns from the watches of its own `queries`. */
export class History {
  readonly queries: PlatformQueries;
  readonly pods = new PodHistory();
  readonly backups = new BackupHistory();
  readonly #counter = new StartCounter();
  readonly #starts = new StartHistory();

  constructor(platform: Platform) {
    const queries = queriesOf(platform);
    this.queries = {
      ...queries,
      pods: through(queries.pods, (pod) => this.pods.keepHookCauses(pod)),
      records:
        queries.records &&
        through(queries.records, (record) => {
          if (platform.features.includes('backups')) this.#starts.notice(record);
          return this.backups.notice(record);
        }),
    };
  }

  /** Follows the starts, and counts those that have failed since the last call. */
  recallStarts(look: Look, workspace_cluster: string, counters: Counters): StartHistory {
    const labels = { workspace_cluster, platform: look.snapshot.platform.name };
    for (const reason of START_FAILURES) counters.ensure(startFailures, { ...labels, reason });
    for (const { reason } of this.#starts.update(look)) counters.add(startFailures, { ...labels, reason });
    return this.#starts;
  }

  /** Counts what has happened since the last call. Gives the time at which to call again. */
  update(
    snapshot: PlatformSnapshot,
    cluster: ClusterSnapshot,
    moment: Moment,
    { counters, record }: TargetContext,
  ): number | undefined {
    const { platform, pods, records } = snapshot;
    if (pods) this.pods.retain(pods);
    if (pods && records && !platform.resource) this.pods.noteDepartures(pods, records.asOf, moment.now);
    const countDue = this.#counter.count(snapshot, cluster, moment, counters);
    if (!platform.features.includes('backups')) return countDue;

    const labels = { workspace_cluster: cluster.name, platform: platform.name };
    const { fresh = [], nextRun } = records ? this.backups.update(records, moment) : {};
    for (const reason of ['failed', 'node-lost']) counters.ensure(backupFailures, { ...labels, reason });
    for (const workspace of fresh) {
      const { node, backup } = workspace;
      const reason = backup?.state ?? 'failed';
      counters.add(backupFailures, { ...labels, reason });
      record({
        type: 'backup-failed',
        time: backup?.since ?? moment.now,
        subject: { ...labels, ...workspaceSubject(workspace) },
        details: { reason, ...(node !== undefined && { node }) },
        alert: 'WorkspaceBackupFailed',
        reason,
        values: { NODE: node },
        aim: aimAt(cluster, platform),
        message: `Workspace ${workspace.id} was not backed up from ${node === undefined ? 'its node' : `node ${node}`} (${reason}).`,
      });
    }
    return earliest([countDue, nextRun]);
  }
}

/** Shows `see` every version of every object, where an evaluation sees only the latest. */
function through<T>(query: Query<T>, see: (item: T) => T): Query<T> {
  return {
    ...query,
    project(object, identity) {
      const item = query.project(object, identity);
      return item && see(item);
    },
  };
}
