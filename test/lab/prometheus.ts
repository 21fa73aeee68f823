/** A real Prometheus that scrapes and evaluates, by default every second. */
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { Lab } from './lab.ts';
import { program } from './programs.ts';
import type { Match } from './scrape.ts';
import { ON_VMALERT, startVictoriaMetrics } from './victoria-metrics.ts';

interface PrometheusOptions {
  /** By job: the ports to scrape, or a file that lists the targets. */
  jobs: Record<string, number[] | string>;
  /** Labels for every target. */
  targetLabels?: Record<string, string | undefined>;
  /** More labels, for the target of a port. */
  labelsByPort?: Record<number, Record<string, string>>;
  /** Paths or globs. */
  ruleFiles?: string[];
  alertmanager?: { port: number };
  /** Between scrapes, and between evaluations. */
  interval?: string;
  /** A folder of blocks to start on. */
  storage?: string;
}

export interface ActiveAlert {
  labels: Match;
  annotations: Match;
  state: 'pending' | 'firing';
}

interface Rule {
  name: string;
  health: 'ok' | 'err' | 'unknown';
  lastError?: string;
  /** Seconds. */
  evaluationTime: number;
}

const loopback = (ports: number[], labels = {}) => [{ targets: ports.map((port) => `127.0.0.1:${port}`), labels }];

async function startServer(lab: Lab, port: number, options: PrometheusOptions) {
  const { jobs, targetLabels, labelsByPort = {}, ruleFiles = [], alertmanager, interval = '1s', storage } = options;
  const url = `http://127.0.0.1:${port}`;
  const scrapeConfigs = Object.entries(jobs).map(([job, ports]) => ({
    job_name: job,
    ...(typeof ports === 'string'
      ? { file_sd_configs: [{ files: [ports] }] }
      : { static_configs: ports.flatMap((one) => loopback([one], { ...targetLabels, ...labelsByPort[one] })) }),
  }));
  if (ON_VMALERT) return startVictoriaMetrics(lab, { port, scrapeConfigs, ruleFiles, alertmanager });
  const config = {
    global: { scrape_interval: interval, evaluation_interval: interval },
    rule_files: ruleFiles,
    alerting: { alertmanagers: alertmanager ? [{ static_configs: loopback([alertmanager.port]) }] : [] },
    scrape_configs: scrapeConfigs,
  };
  const daemon = lab.spawn(program('prometheus'), [
    `--config.file=${lab.write(`prometheus-${port}.yaml`, stringify(config))}`,
    `--storage.tsdb.path=${storage ?? join(lab.folder, `prometheus-${port}`)}`,
    `--web.listen-address=127.0.0.1:${port}`,
    `--web.external-url=${url}`,
    // An alert that fires before Alertmanager is discovered is otherwise not sent again for a minute.
    '--rules.alert.resend-delay=2s',
  ]);
  await daemon.ready(async () => (await fetch(`${url}/-/ready`)).ok);
  return daemon;
}

export async function startPrometheus(lab: Lab, options: PrometheusOptions) {
  const port = await lab.port();
  const url = `http://127.0.0.1:${port}`;
  const daemon = await startServer(lab, port, options);

  async function api<T>(path: string, form?: Match) {
    const response = await fetch(`${url}/api/v1/${path}`, form && { method: 'POST', body: new URLSearchParams(form) });
    const { data, error } = (await response.json()) as { data: T; error?: string };
    if (error) throw new Error(`Prometheus: ${error}\n${form?.query ?? path}`);
    return data;
  }

  async function query(expression: string) {
    type Result = { result: { metric: Match; value: [number, string] }[] };
    const { result } = await api<Result>('query', { query: expression });
    return result.map(({ metric, value }) => ({ labels: metric, value: Number(value[1]) }));
  }

  return {
    port,
    url,
    daemon,
    api,
    query,
    /** The value of the one series that the expression gives, or undefined if it gives none. */
    async value(expression: string) {
      const found = await query(expression);
      if (found.length > 1) throw new Error(`${found.length} series match ${expression}`);
      return found[0]?.value;
    },
    /** Evaluates at every second from `since` (epoch milliseconds) until now. */
    async queryRange(expression: string, since: number) {
      type Result = { result: { metric: Match; values: [number, string][] }[] };
      const span = { start: String(since / 1000), end: String(Date.now() / 1000), step: '1' };
      const { result } = await api<Result>('query_range', { query: expression, ...span });
      return result.map(({ metric, values }) => ({ labels: metric, values: values.map(([, value]) => Number(value)) }));
    },
    alerts: async () => (await api<{ alerts: ActiveAlert[] }>('alerts')).alerts,
    rules: async () => (await api<{ groups: { rules: Rule[] }[] }>('rules')).groups.flatMap(({ rules }) => rules),
  };
}

export type Prometheus = Awaited<ReturnType<typeof startPrometheus>>;
