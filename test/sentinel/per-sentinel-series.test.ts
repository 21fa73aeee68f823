/** Every alert works with `perSentinelSeries: false`: none reads a series that it drops, and the rest stay as they are. */
import { expect, test } from 'vitest';
import { ruleGroup } from '../../src/bundle/alerts/rules.ts';
import { bundleSchema } from '../../src/bundle/schema.ts';
import { allMetrics } from '../../src/domains.ts';
import { Bench, ledBy } from './builders.ts';

const dropped = allMetrics.filter(({ labels }) => labels.includes('sentinel') && labels.includes('shard'));

test('no rule or annotation reads a series of one sentinel and shard', () => {
  const words = new Set(JSON.stringify(ruleGroup(bundleSchema.parse({}))).match(/driftwatch_\w+/g));
  expect(dropped.map(({ name }) => name)).toContain('driftwatch_sentinel_subjectively_down');
  expect(words).toContain('driftwatch_sentinel_server_state_info');
  expect(dropped.filter(({ name }) => words.has(name))).toEqual([]);
});

test('every other series is the same without them, through an outage and a failover', () => {
  const kept = allMetrics.filter((metric) => !dropped.includes(metric) && !metric.name.includes('last_failover_'));
  const story = (perSentinelSeries: boolean) => {
    const bench = new Bench();
    bench.config.perSentinelSeries = perSentinelSeries;
    bench.reload();
    return [ledBy(1), ledBy(1, { sdown: true }), ledBy(2, { epoch: 1 })].map((state) => {
      bench.allSay(state);
      return Object.fromEntries(kept.map((metric) => [metric.name, bench.samples(metric)]));
    });
  };
  const without = story(false);
  expect(without.map((step) => step.driftwatch_sentinel_failovers_total![0]!.value)).toEqual([0, 0, 1]);
  expect(without).toEqual(story(true));
});
