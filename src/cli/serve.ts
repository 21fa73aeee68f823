import { CONFIG_FILE, LISTEN_ADDRESS, LOG_FORMAT, LOG_LEVEL, StrictCommand, WEB_CONFIG_FILE } from './flags.ts';

export const serve = new StrictCommand('serve')
  .description('Runs the exporter. Without a configuration file, it watches the default cluster.')
  .addOption(CONFIG_FILE)
  .option('--config.check', 'Checks the configuration files and exits. It connects to nothing.')
  .addOption(LISTEN_ADDRESS)
  .addOption(WEB_CONFIG_FILE)
  .option('--web.enable-lifecycle', 'Allows POST /-/reload. SIGHUP always reloads.')
  .addOption(LOG_LEVEL)
  .addOption(LOG_FORMAT);

export type ServeFlags = ReturnType<typeof serve.opts>;

serve.action(async (flags) => {
  const { checkFiles, runExporter } = await import('./exporter.ts');
  await (flags['config.check'] ? checkFiles(flags) : runExporter(flags));
});
