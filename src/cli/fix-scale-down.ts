import { Option } from '@commander-js/extra-typings';
import { parseDuration } from '../core/duration.ts';
import { UsageError } from '../core/errors.ts';
import type { SourceStatus } from '../core/target.ts';
import type { ClusterConfig } from '../kubernetes/schema.ts';
import { Runtime } from '../runtime/runtime.ts';
import { nodeScaleDown } from '../workspaces/checks/node-scale-down.ts';
import { Executor } from '../workspaces/fixes/executor.ts';
import { holdersOf } from '../workspaces/fixes/scale-down/holders.ts';
import { NodeKeeper } from '../workspaces/fixes/scale-down/keeper.ts';
import { notesOnRelease } from '../workspaces/fixes/scale-down/release.ts';
import { openNodeView, protectingPlatforms } from '../workspaces/fixes/scale-down/view.ts';
import { dumpNote, type Step } from '../workspaces/fixes/step.ts';
import { nodeQuery } from '../workspaces/model/node.ts';
import { platformFor } from '../workspaces/platforms/catalogue.ts';
import type { WorkspacesConfig } from '../workspaces/schema.ts';
import { NOT_BEGUN, report } from './fix-report.ts';
import { auditLog, firstLook, fixCommand, loadScope, notesOf, type Scope } from './fix.ts';
import { LISTEN_ADDRESS, openLog, parsedBy, WEB_CONFIG_FILE } from './flags.ts';
import { stopSignal } from './process.ts';

const SWEEP_INTERVAL = new Option('--sweep-interval <DURATION>', 'How often --watch lists everything again.')
  .argParser(parsedBy(parseInterval))
  .default(parseDuration('5m'), '5m');

export const scaleDown = fixCommand('scale-down')
  .description('Disables scale-down on the nodes that hold workspaces, and enables it again when they hold none.')
  .option('--adopt', 'Also takes over the annotations that others set, and removes them from empty nodes.')
  .option('--release', 'For an uninstall: removes the annotations that this configuration set, from busy nodes too.')
  .option('--watch', 'Keeps running as a controller, and serves probes and metrics.')
  .addOption(SWEEP_INTERVAL)
  .addOption(LISTEN_ADDRESS)
  .addOption(WEB_CONFIG_FILE);

export type ScaleDownFlags = ReturnType<typeof scaleDown.opts>;

scaleDown.action(async (flags) => {
  const other = flags.release && (['watch', 'adopt'] as const).find((name) => flags[name]);
  if (other) throw new UsageError(`--release cannot be used with --${other}`);
  if (!flags.watch) return runOnce(flags);
  if (scaleDown.getOptionValueSource('output') === 'cli')
    throw new UsageError('--watch prints no plan; for JSON, use --log.format json');
  const { runController } = await import('./controller.ts');
  return runController(flags, () => prepare(flags));
});

async function runOnce(flags: ScaleDownFlags): Promise<void> {
  const signal = stopSignal();
  const stray = [SWEEP_INTERVAL, LISTEN_ADDRESS, WEB_CONFIG_FILE].find(
    (option) => scaleDown.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (stray) throw new UsageError(`${stray.long} needs --watch`);
  const runtime = new Runtime({ log: openLog(flags), once: true });
  const { open, notes, scope } = await prepare(flags);

  const keepers = open(runtime);
  const clusters = Promise.all(keepers.map((keeper) => keeper.destination()));
  const look = await firstLook(runtime, signal);
  notes.push(...notesOf(look, scope, nodeScaleDown.name));
  const steps: Step[] = [];
  const lost: SourceStatus[] = [];
  for (const keeper of look ? keepers : []) {
    const cluster = keeper.view.snapshot();
    const pass = await keeper.apply(keeper.plan(cluster), cluster, signal);
    steps.push(...pass.steps);
    if (flags.release) notes.push(...notesOnRelease(pass.steps, cluster));
    if (pass.error !== undefined) lost.push({ source: 'kubernetes', target: cluster.name, error: pass.error });
    if (flags.apply && !keeper.applies) notes.push(dumpNote(cluster.name));
    if (!cluster.nodes && !cluster.unknown.has('nodes')) notes.push(`cluster ${cluster.name}: the dump holds no nodes`);
    if (cluster.allPlatformsKnown && cluster.platforms.length === 0) {
      notes.push(`cluster ${cluster.name}: no Gitpod was found; for another platform, set its protectNodes`);
    }
  }
  const run = look ? { clusters: await clusters, steps, refused: undefined, lost, notes } : NOT_BEGUN;
  runtime.stop();
  for (const keeper of keepers) keeper.close();
  process.exitCode = report(run, look, flags);
}

export interface Prepared {
  readonly open: (runtime: Runtime) => NodeKeeper[];
  readonly notes: string[];
  readonly scope: Scope;
}

/** Finds the clusters whose nodes can be kept, and says why the others cannot. */
async function prepare(flags: ScaleDownFlags): Promise<Prepared> {
  const scope = await loadScope(flags);
  const { config, clusters, accept } = scope;
  const { apply = false, adopt = false, watch = false, release = false } = flags;
  const why = (cluster: ClusterConfig): string | undefined => unfit(config, cluster, watch);
  const notes = clusters.filter(why).map((cluster) => `cluster ${cluster.name}: ${why(cluster)}`);
  const fit = clusters.filter((cluster) => why(cluster) === undefined);
  if (fit.length === 0) throw new UsageError(notes.join('\n'));

  const audit = auditLog(flags);
  const options = { nodes: nodeQuery(config.pinnedNodeSelector), apply, adopt, release, accept };
  const open = (runtime: Runtime): NodeKeeper[] =>
    runtime.apply((obtain) =>
      fit.map((cluster) => {
        const executor = cluster.file === undefined ? new Executor(cluster, audit) : undefined;
        const holders = holdersOf(protectingPlatforms(config, cluster).map(platformFor));
        const view = openNodeView(config, cluster, obtain);
        return new NodeKeeper({ ...options, config: cluster, view, holders, executor });
      }),
    );
  return { open, notes, scope };
}

function unfit(config: WorkspacesConfig, cluster: ClusterConfig, watch: boolean): string | undefined {
  if (protectingPlatforms(config, cluster).length === 0) return 'none of its platforms has protectNodes';
  if (cluster.namespaces) return 'with `namespaces`, no nodes are read, and fix cannot tell whether one is empty';
  return watch && cluster.file !== undefined ? 'it is a dump, which --watch cannot use' : undefined;
}

function parseInterval(text: string): number {
  const interval = parseDuration(text);
  if (interval < 1000 || interval > 86_400_000) throw new Error(`${text} is not between 1s and 1d`);
  return interval;
}
