/** What `fix scale-down --watch` does. It is loaded late, so that no other command pays for the web server. */
import { keepHeapSmall } from '../core/memory.ts';
import { VERSION } from '../core/version.ts';
import { buildInfo, processMetrics, ready, sourceUp } from '../metrics/exporter.ts';
import { Exporter } from '../runtime/exporter.ts';
import { Runtime } from '../runtime/runtime.ts';
import { listen, parseListenAddress } from '../server/listener.ts';
import { metricsRoute, router } from '../server/routes.ts';
import { fixMetrics } from '../workspaces/fixes/metrics.ts';
import { Controller } from '../workspaces/fixes/scale-down/controller.ts';
import type { Prepared, ScaleDownFlags } from './fix-scale-down.ts';
import { openLog } from './flags.ts';
import { stopSignal } from './process.ts';

export async function runController(flags: ScaleDownFlags, prepare: () => Promise<Prepared>): Promise<void> {
  keepHeapSmall();
  const signal = stopSignal();
  const log = openLog(flags);
  process.on('SIGHUP', () => log.warn({}, 'SIGHUP is ignored; restart the controller to load its configuration'));
  const { sweepInterval, apply = false } = flags;
  const address = parseListenAddress(flags['web.listenAddress']);
  const { open, notes } = await prepare();

  const runtime = new Runtime({ log });
  const exporter = new Exporter([sourceUp, ready, buildInfo, ...fixMetrics, ...processMetrics], log);
  const listener = await listen({
    address,
    webConfigFile: flags['web.config.file'],
    isReady: () => exporter.ready,
    routes: (warn) => router({ '/metrics': metricsRoute(exporter.exposition, warn) }),
    log,
  });
  log.info({ version: VERSION, apply }, 'started');
  for (const note of notes) log.warn({}, note);

  const keepers = open(runtime);
  for (const keeper of keepers) {
    void keeper
      .destination()
      .then(({ name, server, credentials }) =>
        log.info({ workspace_cluster: name, server, credentials }, 'keeping nodes'),
      );
  }
  const changed = (): void => void runtime.refresh();
  const controllers = keepers.map((keeper) => new Controller(keeper, { sweepInterval, log, changed }));
  runtime.afterEachRound(() => controllers.forEach((each) => each.wake()));
  const following = exporter.follow(runtime, (series) => controllers.forEach((each) => each.addSeries(series)));
  await Promise.race([Promise.all(controllers.map((controller) => controller.run(signal))), following]);
  log.info({}, 'stopping');
  await listener.close();
  runtime.stop();
  for (const keeper of keepers) keeper.close();
}
