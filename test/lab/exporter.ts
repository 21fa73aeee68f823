/** The built exporter, run as a user runs it. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { run, type SpawnOptions } from './daemon.ts';
import { ROOT } from './installers.ts';
import type { Lab } from './lab.ts';
import { type Match, Scrape } from './scrape.ts';

export const MAIN = join(ROOT, 'dist/cli/main.js');

/** Keeps a cluster that the developer is logged in to out of every test. */
export const NO_CLUSTER = { KUBECONFIG: '/nonexistent', KUBERNETES_SERVICE_HOST: undefined };

export function driftwatch(args: string[], options: Parameters<typeof run>[2] = {}) {
  return run(process.execPath, [MAIN, ...args], { ...options, env: { ...NO_CLUSTER, ...options.env } });
}

export interface Report {
  findings: {
    check: string;
    reason: string;
    severity: string;
    subject: Match;
    since: string | null;
    message: string;
    alert: string;
  }[];
  unchecked: { check: string; reasons: string[] }[];
  events: { type: string; message: string; details: Match }[];
  sources: { source: string; target: string; up: boolean; error: string | null }[];
  notes: string[];
}

interface ExporterOptions extends SpawnOptions {
  args?: string[];
  nodeArgs?: string[];
  /** The script of another build. */
  main?: string;
  /** False returns as soon as it listens, before its sources have been tried once. */
  waitUntilReady?: boolean;
}

export async function startExporter(lab: Lab, config: object, options: ExporterOptions = {}) {
  const port = await lab.port();
  const url = `http://127.0.0.1:${port}`;
  const writeConfig = (next: object | string) =>
    lab.write(`driftwatch-${port}.yaml`, typeof next === 'string' ? next : stringify(next));
  const configFile = writeConfig(config);
  const flags = [`--config.file=${configFile}`, `--web.listen-address=127.0.0.1:${port}`, '--web.enable-lifecycle'];
  const daemon = lab.spawn(
    process.execPath,
    [...(options.nodeArgs ?? []), options.main ?? MAIN, ...flags, ...(options.args ?? [])],
    {
      ...options,
      env: { ...NO_CLUSTER, ...options.env },
    },
  );
  const ready = (probe = '/-/ready') => daemon.ready(async () => (await fetch(url + probe)).ok);
  await ready(options.waitUntilReady === false ? '/-/healthy' : undefined);

  const scrape = async () => new Scrape(await (await fetch(`${url}/metrics`)).text());
  return {
    port,
    url,
    configFile,
    daemon,
    ready,
    scrape,
    writeConfig,
    configText: () => readFileSync(configFile, 'utf8'),
    value: async (name: string, match?: Match) => (await scrape()).value(name, match),
    report: async () => (await (await fetch(`${url}/api/v1/findings`)).json()) as Report,
    reload: (next: object | string) => {
      writeConfig(next);
      return fetch(`${url}/-/reload`, { method: 'POST' });
    },
  };
}

export type Exporter = Awaited<ReturnType<typeof startExporter>>;
