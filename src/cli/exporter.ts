/** What `serve` does. It is loaded late, so that no other command pays for the web server. */
import { on, once } from 'node:events';
import { bundleWarnings } from '../bundle/schema.ts';
import { type Config, DEFAULT_CONFIG, loadConfig } from '../config/config.ts';
import { policyOf } from '../config/policy.ts';
import { UsageError } from '../core/errors.ts';
import { keepHeapSmall } from '../core/memory.ts';
import { VERSION } from '../core/version.ts';
import { allMetrics, openTargets, watchesNothing } from '../domains.ts';
import { Exporter } from '../runtime/exporter.ts';
import { Reloader } from '../runtime/reloader.ts';
import { Runtime } from '../runtime/runtime.ts';
import { exporterRoutes } from '../server/exporter-routes.ts';
import { listen, parseListenAddress } from '../server/listener.ts';
import { loadWebConfig } from '../server/web-config.ts';
import { openLog } from './flags.ts';
import { print, stopSignal } from './process.ts';
import type { ServeFlags as Flags } from './serve.ts';

export async function checkFiles({ 'config.file': file, 'web.config.file': webFile }: Flags): Promise<void> {
  if (file === undefined) throw new UsageError('--config.file is required with --config.check');
  const { bundle } = await loadConfig(file);
  if (webFile !== undefined) await loadWebConfig(webFile);
  for (const warning of bundleWarnings(bundle)) process.stderr.write(`warning: ${warning}\n`);
  for (const valid of [file, webFile]) if (valid !== undefined) print(`${valid} is valid.\n`);
}

export async function runExporter(flags: Flags): Promise<void> {
  keepHeapSmall();
  const stop = stopSignal();
  const stopped = once(stop, 'abort');
  // Unhandled, a SIGHUP during start-up would end the process.
  const hangups = on(process, 'SIGHUP');

  const log = openLog(flags);
  const address = parseListenAddress(flags['web.listenAddress']);
  const file = flags['config.file'];
  const load = async (): Promise<Config> => (file === undefined ? DEFAULT_CONFIG : loadConfig(file));

  const runtime = new Runtime({ log });
  const exporter = new Exporter(allMetrics, log);
  const apply = (config: Config): Config => {
    runtime.judgeBy(policyOf(config));
    runtime.apply((obtain) => openTargets(config, obtain));
    for (const warning of bundleWarnings(config.bundle)) log.warn({}, warning);
    if (watchesNothing(config)) log.warn({}, 'the configuration names nothing to watch');
    return config;
  };
  const reloader = new Reloader(await load(), async () => apply(await load()), log);
  const reload = async (): Promise<string | undefined> => {
    const error = await reloader.reload();
    await runtime.refresh();
    return error;
  };

  const listener = await listen({
    address,
    webConfigFile: flags['web.config.file'],
    isReady: () => exporter.ready,
    routes: exporterRoutes(exporter, reloader, flags['web.enableLifecycle'] ? reload : undefined),
    log,
  });
  log.info({ version: VERSION }, 'started');
  apply(reloader.config);
  void (async () => {
    for await (const _ of hangups) await reload();
  })();

  await Promise.race([stopped, exporter.follow(runtime, (series) => reloader.addSeries(series))]);
  log.info({ signal: String(stop.reason) }, 'stopping');
  await listener.close();
  runtime.stop();
}
