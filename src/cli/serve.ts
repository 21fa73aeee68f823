import { on } from 'node:events';
import { type Config, DEFAULT_CONFIG, loadConfig, watchesNothing } from '../config/config.ts';
import { VERSION } from '../core/version.ts';
import { allMetrics } from '../runtime/catalogue.ts';
import { Exporter } from '../runtime/exporter.ts';
import { Reloader } from '../runtime/reloader.ts';
import { Runtime } from '../runtime/runtime.ts';
import { openTargets } from '../runtime/targets.ts';
import { exporterRoutes } from '../server/exporter-routes.ts';
import { listen, parseListenAddress } from '../server/listener.ts';
import { loadWebConfig } from '../server/web-config.ts';
import { type Command, CONFIG_FLAG, DEFAULT_LISTEN_ADDRESS, EXIT, type Flags, LOG_FLAGS, WEB_FLAGS } from './flags.ts';
import { stopSignal } from './signals.ts';

export const serve: Command = {
  usage: '[serve] --config.file FILE [flags]',
  summary: 'Runs the exporter. Without a configuration file, it watches the default cluster.',
  flags: {
    ...CONFIG_FLAG,
    'config.check': { help: 'Checks the configuration files and exits. It dials nothing.' },
    ...WEB_FLAGS,
    'web.enable-lifecycle': { help: 'Allows POST /-/reload. SIGHUP always reloads.' },
    ...LOG_FLAGS,
  },
  run: (flags) => (flags.isOn('config.check') ? checkFiles(flags) : runExporter(flags)),
};

async function checkFiles(flags: Flags): Promise<number> {
  const [file, webFile] = [flags.required('config.file'), flags.text('web.config.file')];
  await loadConfig(file);
  if (webFile !== undefined) await loadWebConfig(webFile);
  for (const valid of [file, webFile]) if (valid !== undefined) process.stdout.write(`${valid} is valid.\n`);
  return EXIT.clean;
}

async function runExporter(flags: Flags): Promise<number> {
  const stopped = stopSignal();
  // Unhandled, a SIGHUP during start-up would end the process.
  const hangups = on(process, 'SIGHUP');

  const log = flags.log();
  const address = parseListenAddress(flags.text('web.listen-address') ?? DEFAULT_LISTEN_ADDRESS);
  const file = flags.text('config.file');
  const load = async (): Promise<Config> => (file === undefined ? DEFAULT_CONFIG : loadConfig(file));

  const runtime = new Runtime({ log });
  const exporter = new Exporter(allMetrics, log);
  const apply = (config: Config): Config => {
    runtime.apply((obtain) => openTargets(config, obtain));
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
    webConfigFile: flags.text('web.config.file'),
    isReady: () => exporter.ready,
    routes: exporterRoutes(exporter, reloader, flags.isOn('web.enable-lifecycle') ? reload : undefined),
    log,
  });
  log.info({ version: VERSION }, 'started');
  apply(reloader.config);
  void (async () => {
    for await (const _ of hangups) await reload();
  })();

  const signal = await Promise.race([stopped, exporter.follow(runtime, (series) => reloader.addSeries(series))]);
  log.info({ signal }, 'stopping');
  await listener.close();
  runtime.stop();
  return EXIT.clean;
}
