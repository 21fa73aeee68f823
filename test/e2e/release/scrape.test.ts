/**
 * Whole scrapes of the built program, so that every change to a metric shows in review.
 * After a change that is meant: `npx vitest run test/e2e/release/scrape --update`.
 */
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { MAIN, NO_CLUSTER, startExporter } from '../../lab/exporter.ts';
import { startKubernetes } from '../../lab/kubernetes.ts';
import { suiteLab } from '../../lab/scope.ts';
import { Scrape } from '../../lab/scrape.ts';
import { until } from '../../lab/wait.ts';
import { released } from '../../release/surface.ts';
import { ago, claim, devWorkspace, job, labelled, node, pod } from '../../workspaces/fixtures.ts';
import { startEstate } from '../bundle/estate.ts';

const lab = suiteLab();
const scrapes: Record<string, Scrape> = {};

/** Times, sizes and traffic differ from run to run. No verdict may be among them. */
const VARYING_VALUE =
  /^(process|nodejs)_|_seconds|_bytes|_evaluations|_epoch|connect(ions|ed_clients)|pending_commands|^driftwatch_twemproxy_.*(_total|queue_requests)$|sdown/;
/** An id is a digest of addresses. */
const VARYING_LABEL = /version$|finding_id/;
/** In a failover, Sentinel closes the connections of clients, which fails a probe if one is under way. */
const FAILED_PROBES = 'driftwatch_source_failures_total{source="twemproxy",target="system"}';

/** Gives the optional label `expected_node`. */
const claims = ['claim-devworkspace'];
const MISPLACED_CLEANUP = [
  claim('claim-devworkspace', { mode: 'ReadWriteOnce' }),
  devWorkspace('holder'),
  pod('holder-pod', { labels: labelled.devworkspace('holder'), claims, node: 'busy' }),
  devWorkspace('misplaced', {
    phase: 'Terminating',
    deletion: ago('1h'),
    finalizers: ['storage.controller.devfile.io'],
  }),
  job('cleanup-misplaced', { labels: labelled.devworkspace('misplaced'), claims, pin: 'idle' }),
];

/** Gives the optional label `twemproxy_config`, and a source that is down. */
const LOST_PROXY = {
  name: 'lost',
  sentinel: 'storage',
  cluster: 'east',
  namespace: 'nowhere',
  twemproxyConfig: 'gone',
};

/** An exporter whose workspaces have drifted, after a failover that has left both pools on the wrong server. */
async function scrapeExporter() {
  const estate = await startEstate(lab);
  const cluster = JSON.parse(readFileSync(estate.breakWorkspaces(), 'utf8'));
  lab.write('cluster.json', { ...cluster, items: [...cluster.items, ...MISPLACED_CLEANUP] });
  const twemproxy = [{ ...estate.config.twemproxy[0], probe: true }, LOST_PROXY];
  const exporter = await startExporter(lab, { ...estate.config, twemproxy });
  await until('the subscriptions', async () => {
    const series = (await exporter.scrape()).series('driftwatch_sentinel_subscribed');
    return series.filter(({ value }) => value === 1).length === 3;
  });
  await estate.group.failover('shard01');
  await estate.group.settled('shard01');
  await estate.sendTraffic();
  return until('the exporter to see the failover end, and to judge every check', async () => {
    const scrape = await exporter.scrape();
    const expected = {
      sentinel_master_link_up: 3,
      sentinel_promotable_replicas: 1,
      sentinel_failover_in_progress: 0,
      twemproxy_slave_rw_using_master: 2,
    };
    for (const [name, total] of Object.entries(expected)) {
      expect(
        scrape.series(`driftwatch_${name}`).filter(({ value }) => value === 1),
        name,
      ).toHaveLength(total);
    }
    expect(scrape.value('driftwatch_source_up', { target: 'system' })).toBe(1);
    expect(scrape.value('driftwatch_findings', { reason: 'masters-using-replica' })).toBe(2);
    expect(scrape.series('driftwatch_findings', { target: 'storage' }).filter(({ value }) => value > 0)).toEqual([]);
    // A finding that came and went during the failover keeps this series a while longer.
    expect(scrape.series('driftwatch_finding_note_info', { target: 'storage' })).toEqual([]);
    // These are absent until two periods of statistics have passed.
    expect(scrape.value('driftwatch_findings', { check: 'proxy-failing', reason: 'errors' })).toBe(0);
    return scrape;
  });
}

/** A controller without --apply, on a cluster with one node. */
async function scrapeController() {
  const kubernetes = await startKubernetes(lab);
  await kubernetes.admin.create(node('idle'));
  const { kubeconfig } = await kubernetes.account('reader', [
    { apiGroups: ['*'], resources: ['*'], verbs: ['list', 'watch'] },
  ]);
  const platforms = [{ type: 'devworkspace', protectNodes: true }];
  await kubernetes.admin.installCrd({
    group: 'workspace.devfile.io',
    version: 'v1alpha2',
    plural: 'devworkspaces',
    kind: 'DevWorkspace',
    namespaced: true,
  });
  const file = lab.write('controller.yaml', { workspaces: { clusters: [{ name: 'east', kubeconfig }], platforms } });
  const address = `127.0.0.1:${await lab.port()}`;
  const args = ['fix', 'scale-down', '--watch', `--config.file=${file}`, `--web.listen-address=${address}`];
  const scrape = async () => new Scrape(await (await fetch(`http://${address}/metrics`)).text());
  const daemon = lab.spawn(process.execPath, [MAIN, ...args], { env: NO_CLUSTER });
  await daemon.ready(async () => (await scrape()).value('driftwatch_fix_last_sweep_timestamp_seconds'));
  return scrape();
}

beforeAll(async () => {
  const [serve, controller] = await Promise.all([scrapeExporter(), scrapeController()]);
  Object.assign(scrapes, { serve, controller });
});

function familiesOf(scrape: Scrape) {
  const families = [...scrape.text.matchAll(/^# TYPE (\S+) (\S+)$/gm)];
  return families.map(([, name, type]) => ({ name: name!, type: type!, series: scrape.series(name!) }));
}

/** Sorted, with `*` for what varies. Series that differ only in that are one line. */
function golden(scrape: Scrape) {
  const families = familiesOf(scrape).map(({ name, type, series }) => {
    const lines = series.map(({ labels, value }) => {
      const pairs = Object.entries(labels).map(
        ([key, text]) => `${key}="${VARYING_LABEL.test(key) ? '*' : text.replaceAll(/127\.[\d.]+:\d+/g, '*')}"`,
      );
      const identity = `${name}{${pairs.toSorted().join(',')}}`;
      return `${identity} ${(VARYING_VALUE.test(name) && !name.startsWith('driftwatch_orphaned')) || identity === FAILED_PROBES ? '*' : value}\n`;
    });
    return `# TYPE ${name} ${type}\n${[...new Set(lines)].toSorted().join('')}`;
  });
  return families.toSorted().join('');
}

test.each(['serve', 'controller'])('the scrape of %s is the golden one', async (name) => {
  await expect(golden(scrapes[name]!)).toMatchFileSnapshot(`${name}.prom`);
});

test('each released metric is exported with its type and labels, unless the changelog replaces it', () => {
  const families = Object.values(scrapes).flatMap(familiesOf);
  const changelog = readFileSync('CHANGELOG.md', 'utf8');
  const lost = Object.entries<string>(released('metrics')).flatMap(([name, shape]) => {
    const { type, series = [] } = families.find((family) => family.name === name) ?? {};
    const current = [type, ...series.flatMap(({ labels }) => Object.keys(labels))];
    return changelog.includes(`| \`${name}\``) || shape.split(' ').every((word) => current.includes(word)) ? [] : name;
  });
  expect(lost).toEqual([]);
});
