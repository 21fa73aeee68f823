import type { Exporter } from '../../lab/exporter.ts';
import type { LabGroup } from '../../lab/sentinel.ts';

/** Polls often, and with deadlines that a busy machine does not reach. */
const BRISK = { pollInterval: '250ms', timeout: '10s' };

export function configFor(group: LabGroup, ...proxies: object[]) {
  return {
    sentinel: [{ name: 'storage', addresses: group.addresses, pollInterval: '1s', timeout: '10s' }],
    twemproxy: proxies.map((proxy) => ({ name: 'system', sentinel: 'storage', ...BRISK, ...proxy })),
  };
}

/** Each finding as its reason and the values of its subject, the proxy aside. */
export async function misrouted(exporter: Exporter) {
  const { findings } = await exporter.report();
  return findings
    .filter(({ check }) => check === 'proxy-misrouted')
    .map(({ reason, subject }) => [reason, ...Object.values(subject).slice(1)].join(' '))
    .sort();
}

export async function proxyError(exporter: Exporter, name = 'system') {
  const { sources } = await exporter.report();
  return sources.find(({ source, target }) => source === 'twemproxy' && target === name)?.error;
}

/** The sum of a `driftwatch_twemproxy_` metric's series that match, or undefined if none does. */
export async function total(exporter: Exporter, name: string, match: Record<string, string> = {}) {
  const series = (await exporter.scrape()).series(`driftwatch_twemproxy_${name}`, match);
  return series.length === 0 ? undefined : series.reduce((sum, { value }) => sum + value, 0);
}

/** The number of findings of a reason, or undefined while that is unknown. */
export const findingsOf = (exporter: Exporter, reason: string) => exporter.value('driftwatch_findings', { reason });
