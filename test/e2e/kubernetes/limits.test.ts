/** What does not fit is refused, and the process goes on. A stand-in serves it, as loading a real server takes minutes. */
import { describe, test, vi } from 'vitest';
import { fleetOf, startFleetServer } from '../../bench/fleet-server.ts';
import { startStandIn } from '../../kubernetes/stand-in.ts';
import { driftwatch, MAIN, NO_CLUSTER, startExporter } from '../../lab/exporter.ts';
import type { Lab } from '../../lab/lab.ts';
import { startPostgres } from '../../lab/postgres.ts';
import { testLab } from '../../lab/scope.ts';
import { labelled, pod, service } from '../../workspaces/fixtures.ts';

const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=48' };
const TOO_MUCH = /^too much to hold in the 48 MiB of heap.*--max-old-space-size.*`namespaces`$/;

const namespaces = (length: number) => Array.from({ length }, (_, index) => `team-${index}`);
const configOf = (...clusters: object[]) => ({
  workspaces: {
    clusters: clusters.map((cluster) => ({ name: 'east', ...cluster })),
    platforms: [{ type: 'devworkspace' }],
  },
});

function startCluster(lab: Lab, services: object[] = []) {
  return startStandIn(lab, (query, response, request) => {
    if (query.has('watch')) return response.flushHeaders();
    const items = request.url!.includes('/services?') ? services : [];
    return response.end(JSON.stringify({ kind: 'List', metadata: { resourceVersion: '1' }, items }));
  });
}

describe.concurrent('a live cluster', () => {
  test.for([
    ['is read while they fit the heap', 500, null],
    ['is refused when its objects fit and their findings do not', 11_000, TOO_MUCH],
  ] as const)('of orphans %s', async ([, length, error], context) => {
    const { expect } = context;
    const lab = testLab(context);
    const orphans = Array.from({ length }, (_, index) =>
      service(`s${index}`, { labels: labelled.devworkspace(`w${index}`) }),
    );
    const kubeconfig = await startCluster(lab, orphans);
    const exporter = await startExporter(lab, configOf({ kubeconfig }), { env: SMALL_HEAP });
    const { findings, sources } = await exporter.report();
    expect([findings.length, sources[0]!.error]).toEqual(error ? [0, expect.stringMatching(error)] : [length, null]);
  });

  test.for(['list', 'watch'])('whose %s outgrows the heap is refused', async (endless, context) => {
    const { expect } = context;
    const lab = testLab(context);
    let count = 0;
    const labels = { 'controller.devfile.io/devworkspace_id': 'w' };
    const pods = () =>
      Array.from({ length: 500 }, () => ({ metadata: { name: `${count++}`.padEnd(250, 'x'), labels } }));
    const kubeconfig = await startStandIn(lab, (query, response, request) => {
      const grows = request.url!.includes('/pods?') && query.has('watch') === (endless === 'watch');
      if (!query.has('watch')) {
        const metadata = { resourceVersion: '1', continue: grows ? String(count) : '' };
        return response.end(JSON.stringify({ kind: 'List', metadata, items: grows ? pods() : [] }));
      }
      const more = () =>
        response.write(
          pods()
            .map((object) => `${JSON.stringify({ type: 'ADDED', object })}\n`)
            .join(''),
        );
      return grows ? response.on('drain', more) && more() : response.flushHeaders();
    });
    const exporter = await startExporter(lab, configOf({ kubeconfig }), { env: SMALL_HEAP });
    await expect.poll(async () => (await exporter.report()).sources[0]?.error).toMatch(TOO_MUCH);
    expect(await exporter.value('driftwatch_source_up', { source: 'kubernetes' })).toBe(0);
    if (endless === 'watch') return;
    const { code, stderr } = await driftwatch(['check', `--config.file=${exporter.configFile}`], { env: SMALL_HEAP });
    expect([code, stderr]).toEqual([3, expect.stringContaining('too much to hold')]);
  });

  test.for([
    ['descriptors', 1024, {}, /watches \(a connection each.*file descriptors, and the limit is 1024; raise it/],
    ['heap', 'unlimited', SMALL_HEAP, /watches need \d+ MiB of heap, and driftwatch has 48; raise/],
  ] as const)('with too many namespaces for the %s is refused unasked', async ([, files, env, error], context) => {
    const { expect } = context;
    const lab = testLab(context);
    let requests = 0;
    const kubeconfig = await startStandIn(lab, () => requests++);
    const address = `127.0.0.1:${await lab.port()}`;
    const config = lab.write(
      'many.yaml',
      configOf({ name: 'small', kubeconfig: await startCluster(lab) }, { kubeconfig, namespaces: namespaces(500) }),
    );
    const command = [process.execPath, MAIN, `--config.file=${config}`, `--web.listen-address=${address}`];
    const limit = files === 'unlimited' ? '' : `ulimit -n ${files};`;
    const daemon = lab.spawn('/bin/sh', ['-c', `${limit} exec "$@"`, 'sh', ...command], {
      env: { ...NO_CLUSTER, ...env },
    });
    await daemon.ready(async () => (await fetch(`http://${address}/-/ready`)).ok);
    await expect.poll(() => daemon.log).toMatch(error);
    expect(daemon.log).toContain('split `namespaces`');
    expect(requests).toBe(0);
    expect(daemon.log).not.toMatch(/source is down.*target=small/);
  });
});

describe.concurrent('with a small heap', () => {
  const options = { env: SMALL_HEAP };

  test.for([
    [200, 1, /^$/],
    [2500, 3, /too much to hold in the 48 MiB of heap.*narrow the run with --namespace/],
  ] as const)('fix orphans on %i ends with %i', async ([length, status, error], context) => {
    const { kubeconfig } = await startFleetServer(testLab(context), length, fleetOf({ orphaned: true }));
    const { code, stderr } = await driftwatch(['fix', 'orphans', `--kubeconfig=${kubeconfig}`], options);
    const { expect } = context;
    expect([code, /error: (.*)/.exec(stderr)?.[1] ?? '']).toEqual([status, expect.stringMatching(error)]);
  });

  test.for([
    [228, undefined],
    [232, /^not watched: 4 groups of 232 \(team-a\/cache-96, .*There is room for 228 sentinels; raise --max-old/],
  ] as const)('of %i discovered groups, those that fit are watched', async ([length, error], context) => {
    const { expect } = context;
    const lab = testLab(context);
    const partsOf = (n: number) => [
      pod(`p${n}`, { labels: { app: 'redis', 'app.kubernetes.io/instance': `cache-${n}` } }),
    ];
    const { kubeconfig } = await startFleetServer(lab, length, { partsOf, others: [] });
    const sentinelDiscovery = [{ selector: 'app=redis', port: 26_379 }];
    const exporter = await startExporter(
      lab,
      { clusters: [{ name: 'default', kubeconfig }], sentinelDiscovery },
      options,
    );
    const { sources } = await exporter.report();
    expect(sources.filter(({ target }) => target.startsWith('team-a/'))).toHaveLength(228);
    expect(sources.find(({ target }) => target === 'sentinelDiscovery')?.error).toEqual(
      error && expect.stringMatching(error),
    );
  });

  test('a database is read while its rows fit, and is itself named when they do not', async (context) => {
    const { expect } = context;
    const lab = testLab(context);
    const { settings } = await (await startPostgres(lab)).database('portal', '');
    const items = [pod('kept', { labels: { box: 'w1' } }), pod('lost', { labels: { box: 'other' } })];
    const clusters = [{ name: 'east', file: lab.write('pods.json', { apiVersion: 'v1', kind: 'List', items }) }];
    const withRows = (rows: number) => {
      const database = {
        ...settings,
        query: `SELECT 'w' || n AS id, 'running' AS phase FROM generate_series(1, ${rows}) n`,
      };
      return { workspaces: { clusters, platforms: [{ type: 'custom', name: 'portal', idLabel: 'box', database }] } };
    };
    const exporter = await startExporter(lab, withRows(40_000), options);
    const errors = async () => (await exporter.report()).sources.flatMap(({ error }) => error ?? []);
    expect([await errors(), (await exporter.report()).findings.map(({ subject }) => subject.workspace_id)]).toEqual([
      [],
      ['other'],
    ]);
    await exporter.reload(withRows(900_000));
    await vi.waitFor(
      async () =>
        expect(await errors()).toEqual([expect.stringMatching(/^PostgreSQL at .*too much to hold.*fewer rows/)]),
      30_000,
    );
  });
});
