import { writeFiles } from '../bundle/write.ts';
import { DEFAULT_CONFIG, loadConfig } from '../config/config.ts';
import { type Command, CONFIG_FLAG, EXIT } from './flags.ts';

export const generate: Command = {
  usage: 'generate [--config.file FILE] --out DIR',
  summary: "Writes the dashboards, alerts and runbooks, with the configuration's `bundle` settings.",
  flags: {
    ...CONFIG_FLAG,
    out: { value: 'DIR', help: 'Where to write dashboards/ and alerts/. Other files there are left alone.' },
  },
  async run(flags) {
    const folder = flags.required('out');
    const path = flags.text('config.file');
    const { bundle } = path === undefined ? DEFAULT_CONFIG : await loadConfig(path);
    // Loaded here, so that no other command pays for the Grafana SDK.
    const { bundleFiles } = await import('../bundle/files.ts');
    const files = await bundleFiles(bundle);
    const changed = await writeFiles(folder, files);
    process.stdout.write(
      `Wrote ${changed} of ${files.size} files in ${folder}; ${files.size - changed} were up to date.\n`,
    );
    return EXIT.clean;
  },
};
