/** How the benchmarks measure and report. Processes are read through /proc, so they need Linux. */
import { once } from 'node:events';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { get } from 'node:http';
import { run, type SpawnOptions } from '../lab/daemon.ts';
import { type Exporter, NO_CLUSTER } from '../lab/exporter.ts';
import { until } from '../lab/wait.ts';

const TICKS_PER_SECOND = 100;

export function cpuSeconds(pid: number) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ');
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
}

const statusOf = (pid: number) => readFileSync(`/proc/${pid}/status`, 'utf8');
const mebibytes = (status: string, field: string) => Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)![1]) / 1024;

export const residentMiB = (pid: number) => mebibytes(statusOf(pid), 'VmRSS');
export const peakMiB = (pid: number) => mebibytes(statusOf(pid), 'VmHWM');

export function openSockets(pid: number) {
  return readdirSync(`/proc/${pid}/fd`).filter((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`).startsWith('socket:'))
    .length;
}

/** The peak is read from /proc, since `resourceUsage` counts that of the parent too. */
const REPORT_USAGE = `data:text/javascript,import {readFileSync} from 'node:fs';process.on('exit',()=>console.error(JSON.stringify({...process.cpuUsage(),status:readFileSync('/proc/self/status','utf8')})))`;

/** Runs a Node.js script to its end, and gives its CPU seconds and peak MiB too. It throws if the script aborts. */
export async function usageOf(args: string[], env: SpawnOptions['env'] = { NODE_OPTIONS: undefined }) {
  const result = await run(process.execPath, ['--import', REPORT_USAGE, ...args], { env: { ...NO_CLUSTER, ...env } });
  if (result.code === null) throw new Error(`${args.join(' ')} aborted:\n${result.stderr.slice(0, 2000)}`);
  const { user, system, status } = JSON.parse(result.stderr.trim().split('\n').at(-1)!);
  return { ...result, cpu: (user + system) / 1e6, peak: mebibytes(status, 'VmHWM') };
}

function quantile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))]!;
}

export const median = (values: number[]) => quantile(values, 0.5);

export async function milliseconds(work: () => Promise<unknown>) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** A scrape as Prometheus asks for it, timed to its last byte. */
export function timeScrape(url: string) {
  return milliseconds(async () => {
    const [response] = await once(get(`${url}/metrics`, { headers: { 'accept-encoding': 'gzip' } }), 'response');
    if (response.statusCode !== 200) throw new Error(`${url}: HTTP ${response.statusCode}`);
    await once(response.resume(), 'end');
  });
}

/** Waits until `/metrics` holds `text`. */
export function shown({ url }: Exporter, text: string) {
  const scrape = () => fetch(`${url}/metrics`, { headers: { 'accept-encoding': 'identity' } });
  return until(text, async () => (await (await scrape()).text()).includes(text), { interval: 20 });
}

const figure = (value: number) => (value >= 100 ? value.toFixed(0) : value.toPrecision(value >= 1 ? 3 : 2));

function print(work: string, measured: string, result: string, target: string, isMet: boolean | undefined) {
  const verdict = isMet === undefined ? '' : isMet ? ': met' : ': MISSED';
  console.log(`| ${work} | ${measured} | ${result} | ${target}${verdict} |`);
  if (isMet === false) process.exitCode = 1;
}

/** Prints a row that sets a figure beside another from the same run. */
export function ratio(work: string, ours: number, theirs: number, unit: string, atMost?: number) {
  const measured = `${figure(ours)} beside ${figure(theirs)} ${unit}`;
  const target = atMost === undefined ? 'none' : `at most ${atMost}×`;
  print(
    work,
    measured,
    `${figure(ours / theirs)}×`,
    target,
    atMost === undefined ? undefined : ours / theirs <= atMost,
  );
}

/** Prints a row for a figure that has a limit of its own. */
export function atMost(work: string, value: number, unit: string, limit: number) {
  print(work, '', `${figure(value)} ${unit}`, `at most ${limit} ${unit}`, value <= limit);
}

/** Prints a row for a delay that has a limit of its own. */
export function delay(work: string, samples: number[], share: number, limit: number) {
  const value = quantile(samples, share);
  const measured = `${samples.length} samples, median ${figure(median(samples))} ms`;
  print(
    work,
    measured,
    `${share === 1 ? 'worst' : `p${share * 100}`} ${figure(value)} ms`,
    `under ${limit} ms`,
    value < limit,
  );
}

export const progress = (line: string) => console.error(`… ${line}`);
