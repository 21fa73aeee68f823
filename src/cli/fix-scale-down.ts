import { parseDuration } from '../core/duration.ts';
import { UsageError } from '../core/errors.ts';
import type { Log } from '../core/log.ts';
import type { SourceStatus } from '../core/target.ts';
import { VERSION } from '../core/version.ts';
import type { ClusterConfig } from '../kubernetes/schema.ts';
import { buildInfo, processMetrics, ready, sourceUp } from '../metrics/exporter.ts';
import { Exporter } from '../runtime/exporter.ts';
import { Runtime } from '../runtime/runtime.ts';
import { listen, parseListenAddress } from '../server/listener.ts';
import { metricsRoute, router } from '../server/routes.ts';
import { Executor } from '../workspaces/fixes/executor.ts';
import { fixMetrics } from '../workspaces/fixes/metrics.ts';
import { Controller } from '../workspaces/fixes/scale-down/controller.ts';
import { NodeKeeper } from '../workspaces/fixes/scale-down/keeper.ts';
import { openNodeView, protectingPlatforms } from '../workspaces/fixes/scale-down/view.ts';
import { dumpNote, type Step } from '../workspaces/fixes/step.ts';
import { nodeQuery } from '../workspaces/objects/node.ts';
import type { WorkspacesConfig } from '../workspaces/schema.ts';
import { NOT_BEGUN, report } from './fix-report.ts';
import { auditLog, firstLook, FIX_FLAGS, interruption, loadScope } from './fix.ts';
import { type Command, DEFAULT_LISTEN_ADDRESS, EXIT, type Flags, LOG_FLAGS, WEB_FLAGS } from './flags.ts';

const DEFAULT_SWEEP_INTERVAL = '5m';
const WATCH_FLAGS = {
  'sweep-interval': {
    value: 'DURATION',
    help: `How often --watch lists everything anew. Default: ${DEFAULT_SWEEP_INTERVAL}.`,
  },
  ...WEB_FLAGS,
};

export const scaleDown: Command = {
  usage: 'fix scale-down --config.file FILE [--apply] [--watch] [flags]',
  summary: 'Disables scale-down on the nodes that hold workspaces, and enables it again when they hold none.',
  flags: {
    ...FIX_FLAGS,
    adopt: { help: 'Also takes over the annotations that others set, and removes them from empty nodes.' },
    watch: { help: 'Keeps running as a controller, and serves probes and metrics.' },
    ...WATCH_FLAGS,
    ...LOG_FLAGS,
  },
  run: (flags) => (flags.isOn('watch') ? runController(flags) : runOnce(flags)),
};

async function runOnce(flags: Flags): Promise<number> {
  const signal = interruption();
  const stray = Object.keys(WATCH_FLAGS).find((name) => flags.text(name) !== undefined);
  if (stray !== undefined) throw new UsageError(`--${stray} needs --watch`);
  const presentation = { output: flags.choice('output', ['table', 'json'], 'table'), apply: flags.isOn('apply') };
  const runtime = new Runtime({ log: flags.log(), once: true });
  const { open, notes } = await prepare(flags);

  const keepers = open(runtime);
  const look = await firstLook(runtime, signal);
  const steps: Step[] = [];
  const lost: SourceStatus[] = [];
  for (const keeper of look ? keepers : []) {
    const cluster = keeper.view.snapshot();
    const pass = await keeper.apply(keeper.plan(cluster), cluster, signal);
    steps.push(...pass.steps);
    if (pass.error !== undefined) lost.push({ source: 'kubernetes', target: cluster.name, error: pass.error });
    if (presentation.apply && !keeper.applies) notes.push(dumpNote(cluster.name));
    if (cluster.nodes === 'missing') notes.push(`cluster ${cluster.name}: the dump holds no nodes`);
    if (cluster.allPlatformsKnown && cluster.platforms.length === 0) {
      notes.push(`cluster ${cluster.name}: no Gitpod was found; for another platform, set its protectNodes`);
    }
  }
  runtime.stop();
  for (const keeper of keepers) keeper.close();
  return report(look ? { steps, refused: undefined, lost, notes } : NOT_BEGUN, look, presentation);
}

async function runController(flags: Flags): Promise<number> {
  const signal = interruption();
  const log = flags.log();
  process.on('SIGHUP', () => log.warn({}, 'SIGHUP is ignored; restart the controller to load its configuration'));
  if (flags.text('output') !== undefined)
    throw new UsageError('--watch prints no plan; for JSON, use --log.format json');
  const sweepInterval = flags.parsed('sweep-interval', parseInterval) ?? parseDuration(DEFAULT_SWEEP_INTERVAL);
  const address = parseListenAddress(flags.text('web.listen-address') ?? DEFAULT_LISTEN_ADDRESS);
  const { open, notes } = await prepare(flags);

  const runtime = new Runtime({ log });
  const exporter = new Exporter([sourceUp, ready, buildInfo, ...fixMetrics, ...processMetrics], log);
  const listener = await listen({
    address,
    webConfigFile: flags.text('web.config.file'),
    isReady: () => exporter.ready,
    routes: router({ '/metrics': metricsRoute(exporter.exposition) }),
    log,
  });
  log.info({ version: VERSION, apply: flags.isOn('apply') }, 'started');
  for (const note of notes) log.warn({}, note);

  const keepers = open(runtime);
  const changed = (): void => void runtime.refresh();
  const controllers = keepers.map((keeper) => new Controller(keeper, { sweepInterval, log, changed }));
  const following = exporter.follow(runtime, (series) => controllers.forEach((each) => each.observe(series)));
  await Promise.race([Promise.all(controllers.map((controller) => controller.run(signal))), following]);
  log.info({}, 'stopping');
  await listener.close();
  runtime.stop();
  for (const keeper of keepers) keeper.close();
  return EXIT.clean;
}

/** Finds the clusters whose nodes can be kept, and says why the others cannot. */
async function prepare(flags: Flags): Promise<{ open: (runtime: Runtime) => NodeKeeper[]; notes: string[] }> {
  const { config, clusters } = await loadScope(flags);
  const why = (cluster: ClusterConfig): string | undefined => unfit(config, cluster, flags.isOn('watch'));
  const notes = clusters.filter(why).map((cluster) => `cluster ${cluster.name}: ${why(cluster)}`);
  const fit = clusters.filter((cluster) => why(cluster) === undefined);
  if (fit.length === 0) throw new UsageError(notes.join('\n'));

  const audit: Log = auditLog(flags);
  const options = {
    nodes: nodeQuery(config.pinnedNodeSelector),
    apply: flags.isOn('apply'),
    adopt: flags.isOn('adopt'),
  };
  const open = (runtime: Runtime): NodeKeeper[] =>
    runtime.apply((obtain) =>
      fit.map((cluster) => {
        const executor = cluster.file === undefined ? new Executor(cluster, audit) : undefined;
        return new NodeKeeper({ ...options, view: openNodeView(config, cluster, obtain), executor });
      }),
    );
  return { open, notes };
}

function unfit(config: WorkspacesConfig, cluster: ClusterConfig, watch: boolean): string | undefined {
  if (protectingPlatforms(config, cluster).length === 0) return 'none of its platforms has protectNodes';
  if (cluster.namespaces) return 'with `namespaces`, it cannot be told whether a node is empty, and no nodes are read';
  return watch && cluster.file !== undefined ? 'it is a dump, which --watch has no use for' : undefined;
}

function parseInterval(text: string): number {
  const interval = parseDuration(text);
  if (interval < 1000 || interval > 86_400_000) throw new Error(`${text} is not between 1s and 1d`);
  return interval;
}
