/** States that are hard to bring about on real servers. What a browser makes of the page is in the end-to-end tests. */
import { expect, test } from 'vitest';
import type { Finding } from '../../src/core/finding.ts';
import type { Evaluation, Target } from '../../src/core/target.ts';
import { Counters } from '../../src/metrics/counters.ts';
import { Series } from '../../src/metrics/series.ts';
import { Journal } from '../../src/runtime/journal.ts';
import { Outcome } from '../../src/runtime/outcome.ts';
import { Slot } from '../../src/runtime/slot.ts';
import { serverInfo, serverState } from '../../src/sentinel/metrics.ts';
import { statusPage } from '../../src/server/status/page.ts';
import { backendInfo, probeUp } from '../../src/twemproxy/metrics.ts';
import { silentLog } from '../core/silent-log.ts';

const NOW = Date.parse('2026-03-01T12:00:00Z');
const UP = { source: 'sentinel', target: '127.0.0.1:26379', error: null } as const;

/** The page after each of these evaluations of one group in turn. An error is thrown by its checks. */
function draw(
  evaluations: (Partial<Evaluation> | Error)[],
  { query = '', runbookBaseUrl = undefined as string | undefined } = {},
) {
  const journal = new Journal(silentLog);
  const outcomes = evaluations.map((evaluation) => {
    const target: Target = {
      start() {},
      stop() {},
      evaluate() {
        if (evaluation instanceof Error) throw evaluation;
        return { settled: true, sources: [UP], ...evaluation };
      },
    };
    const slot = new Slot(
      target,
      { kind: 'sentinel', noun: 'Redis group', name: 'storage', settings: {} },
      new Counters(),
    );
    slot.evaluate({ now: NOW, monotonic: 0 }, silentLog);
    const outcome = new Outcome([slot], 0);
    journal.record(outcome, NOW);
    return outcome;
  });
  const status = {
    outcome: outcomes.at(-1)!,
    ready: true,
    sources: journal.sources(),
    lastKnown: journal.lastKnown(),
    startedAt: NOW - 60_000,
    reloadError: undefined,
    runbookBaseUrl,
    now: NOW,
  };
  const { title, main } = statusPage(status, new URLSearchParams(query));
  const text = main.source.replaceAll(/<[^>]*>/g, ' ').replaceAll(/\s+/g, ' ');
  return { title, text, html: main.source, tone: /class="banner (\w+)/.exec(main.source)![1] };
}

const ORPHAN: Finding = {
  check: 'orphaned-workspace',
  reason: 'untracked',
  severity: 'warning',
  subject: { workspace_id: 'w1' },
  since: null,
  message: 'It is left over.',
  alert: 'WorkspaceOrphaned',
  scope: { labels: [], culprits: ['workspace_id'], variables: [] },
};

test.each<[string, Partial<Evaluation> | Error, string, string]>([
  ['all is read', {}, 'good', 'No findings'],
  ['a check throws', new Error('oops'), 'warning', 'Redis group storage could not be checked'],
  ['a source is untried', { settled: false, sources: [] }, 'quiet', 'Redis group storage has not been read yet'],
  ['one of two is down', { sources: [UP, { ...UP, target: 'b', error: 'no' }] }, 'warning', 'read only in part'],
  ['a finding is only for information', { findings: [{ ...ORPHAN, severity: 'info' }] }, 'info', '1 finding: 1 info'],
  ['a finding is accepted', { findings: [{ ...ORPHAN, accepted: 'Legal hold' }] }, 'good', 'No findings'],
])('the banner and the title say so when %s', (_, evaluation, tone, title) => {
  expect(draw([evaluation])).toMatchObject({ tone, title: expect.stringContaining(title) });
});

test('an accepted finding has a place of its own, with its reason', () => {
  expect(draw([{ findings: [{ ...ORPHAN, accepted: 'Legal hold' }] }]).text).toMatch(
    /Findings 0 .* Accepted 1.*left over.*Legal hold/,
  );
});

test("a workspace shows its name, owner and size, and is found by them and by its team's label", () => {
  const details = { name: 'my-project', owner: 'ann', cpuCores: 0.5, memoryBytes: 2 ** 29, storageBytes: 10 * 2 ** 30 };
  const findings = [{ ...ORPHAN, details, labels: { team: 'shop' } }];
  const shown = /my-project .* Owner: ann . Holds 0.5 cores, 512 MiB of memory and 10 GiB of storage/;
  for (const query of ['', 'q=Ann', 'team=shop']) expect(draw([{ findings }], { query }).text).toMatch(shown);
  for (const query of ['q=bob', 'team=billing'])
    expect(draw([{ findings }], { query })).toMatchObject({
      text: expect.stringContaining('No finding matches'),
      tone: 'warning',
    });
});

test("a user's own runbook is linked beside the one that is filled in", () => {
  const { html } = draw([{ findings: [ORPHAN] }], { runbookBaseUrl: 'https://wiki.example/' });
  expect(html).toContain('<a href="https://wiki.example/WorkspaceOrphaned.md">Runbook</a>');
  expect(html).toMatch(/<a href="runbooks\/WorkspaceOrphaned.md\?for=finding-\w+">Commands/);
});

test('the last success is the last answer, whenever the evaluation was', () => {
  const up = { sources: [{ ...UP, answered: NOW - 40_000 }] };
  const down = { sources: [{ ...UP, error: 'refused' }] };
  expect(draw([up]).text).toContain('last success 40s ago');
  expect(draw([up, down, down]).text).toContain('last success 40s ago');
  expect(draw([down]).text).toContain('no success yet');
});

test('a server is drawn in the state that the checks give it, and a probed pool says so', () => {
  const gauges = new Series();
  const server = { redis_group: 'storage', shard: 'orders', redis_server: '127.0.0.2:6379' };
  const pool = { proxy: 'system', pool: 'reports' };
  gauges.add(serverInfo, { ...server, role: 'slave' }, 1);
  gauges.add(serverState, { ...server, state: 'lagging' }, 1);
  gauges.add(backendInfo, { ...server, ...pool, intent: 'slaves-ro' }, 1);
  gauges.add(probeUp, pool, 1);
  expect(draw([{ gauges }]).text).toContain('127.0.0.2:6379 replica lagging ← system/reports (slaves-ro, by probe)');
});
