/** An hour of an operator's life on a real cluster: ordinary work, which must not page, and faults, which must. */
import { setTimeout as sleep } from 'node:timers/promises';
import { parseDuration } from '../../src/core/duration.ts';
import { startCluster } from '../cluster/cluster.ts';
import { Lab } from '../lab/lab.ts';
import { until } from '../lab/wait.ts';
import { SCALE_DOWN_DISABLED } from '../workspaces/fixtures.ts';
import { installRedis } from './redis.ts';
import { prepareRelease } from './release.ts';
import { BAD_IMAGE, playPlatform } from './workspaces.ts';

const isShort = process.argv.includes('--short');
/** How soon a page must come with the shipped waits. */
const within = (time: string) => parseDuration(isShort ? '3m' : time);
/** Long enough for any critical alert to fire, and for Alertmanager to send it. */
const settle = () => sleep(parseDuration(isShort ? '45s' : '4m'));

const lab = new Lab();
const cluster = await startCluster(lab, 3);
const { pager, shell, ...release } = await prepareRelease(lab, cluster, ['shop', 'blog', 'wiki'], isShort);
const [platform, shop, blog, wiki] = await Promise.all([
  playPlatform(lab, cluster),
  installRedis(cluster, 'shop', 3),
  installRedis(cluster, 'blog', 5),
  installRedis(cluster, 'wiki', 3),
]);

async function rollouts() {
  for (const round of isShort ? [1] : [1, 2, 3])
    await pager.work(`shop: rolling restart ${round}`, shop.about, shop.restart);
  await settle();
  const fill = async () => shop.cli(await shop.masterPod(), 'CONFIG', 'SET', 'maxmemory', '1');
  await pager.fault(
    'shop: the master runs out of memory',
    shop.about,
    { alertname: 'SentinelWritesRefused', namespace: 'shop' },
    within('4m'),
    fill,
    (page) => release.mitigate(page, { BYTES: '0' }),
  );
}

async function scaleDown() {
  const warning = { alertname: 'SentinelNextFailoverAtRisk', reason: 'master-host' };
  await pager.fault('blog: five pods become three, with no RESET', blog.about, warning, within('19m'), () =>
    blog.scale(3),
  );
  async function loseMaster() {
    const pod = await blog.masterPod();
    await blog.kubectl('exec', pod, '-c', 'redis', '--', 'touch', '/data/crash');
    await blog.kubectl('delete', pod);
  }
  await pager.fault(
    "blog: the master's pod is lost",
    blog.about,
    { alertname: 'SentinelMasterDown' },
    within('4m'),
    loseMaster,
    // As the runbook says, it is repeated while the sentinel answers INPROG.
    (page) =>
      until('the mitigation', () => release.mitigate(page).then(() => true), { timeout: 150_000, interval: 5000 }),
  );
}

async function uninstall() {
  await pager.work('wiki: three pods become four, and three again with RESET', wiki.about, async () => {
    await wiki.scale(4);
    await wiki.scale(3);
    for (const pod of [0, 1, 2])
      await wiki
        .cli(`redis-${pod}`, '-p', '26379', 'SENTINEL', 'RESET', 'mymaster')
        .then(() => sleep(isShort ? 11_000 : 30_000));
  });
  await pager.work('wiki: uninstall', wiki.about, async () => {
    await wiki.kubectl('delete', 'statefulset/redis', 'service/redis');
    await until('its event', async () => (await release.report()).events.some(({ type }) => type === 'group-ended'));
    await settle();
  });
}

const ofWorkspaces = { workspace_cluster: 'default' };
const startAll = (workspaces: { start: (phase?: string) => Promise<void> }[], phase?: string) =>
  Promise.all(workspaces.map(({ start }) => start(phase)));

async function outages() {
  const onLostNode = platform.many(200, 'lost', () => 'p2');
  await pager.work("a morning's 230 starts and 30 stops", ofWorkspaces, async () => {
    const brief = platform.many(30, 'brief', (index) => (index < 3 ? 'n1' : 'p1'));
    await startAll([...onLostNode, ...brief]);
    await sleep(20_000);
    await Promise.all(brief.map((one) => one.stop()));
    await settle();
  });
  const failing = platform.many(200, 'typo', (index) => (index < 3 ? 'n2' : 'p1'), { image: BAD_IMAGE });
  const outage = (reason: string) => ({ alertname: 'WorkspaceOutage', reason });
  const lose = async () => void (platform.kubelets.p2.isAlive = false);
  await Promise.all([
    pager.fault('a bad image under 200 workspaces', { cause: BAD_IMAGE }, outage('image'), within('5m'), () =>
      startAll(failing, 'Starting'),
    ),
    pager.fault('a node is lost under 200 workspaces', { cause: 'p2' }, outage('node'), within('5m'), lose),
  ]);
  // Their own alerts would have fired by then.
  await pager.work('both outages go on', ofWorkspaces, () => (isShort ? settle() : sleep(parseDuration('16m'))));
}

async function singleWorkspaces() {
  const looping = platform.workspace('looping', 1, 'n3', { command: ['sh', '-c', 'sleep 5; exit 1'] });
  const orphan = platform.workspace('orphan', 2, 'n3');
  const orphaned = () => orphan.start().then(orphan.deleteRecord);
  await Promise.all([
    pager.fault(
      'a running workspace crash-loops',
      { workspace_id: 'looping' },
      { alertname: 'WorkspaceBroken', reason: 'crash-loop' },
      within('8m'),
      () => looping.start(),
    ),
    pager.fault(
      'a record is deleted, and its pod runs on',
      { workspace_id: 'orphan' },
      { alertname: 'WorkspaceOrphaned' },
      within('27m'),
      orphaned,
      release.mitigate,
    ),
  ]);
}

const protectedNodes = async () => {
  const { items } = await cluster.admin.request('GET', '/api/v1/nodes');
  return items
    .filter(({ metadata }: any) => metadata.annotations?.[SCALE_DOWN_DISABLED])
    .map(({ metadata }: any) => metadata.name);
};

async function fixes() {
  const left = platform.workspace('left', 3, 'n3');
  await pager.work('helm upgrade, with both fixes', {}, async () => {
    await left.start();
    await release.enableFixes();
    await until('fix scale-down to protect n3', async () => (await protectedNodes()).includes('n3'));
  });
  await pager.work('fix orphans runs as its CronJob', {}, async () => {
    await left.deleteRecord();
    async function runJob() {
      const job = (
        await shell(`kubectl -n driftwatch create job run-${Date.now()} --from=cronjob/driftwatch-fix-orphans -o name`)
      ).trim();
      await shell(`kubectl -n driftwatch wait --for=condition=complete --timeout=1m ${job}`);
      return !(await cluster.admin.get(left.pod));
    }
    await until('the orphan to be deleted', runJob, { timeout: within('12m'), interval: isShort ? 1000 : 30_000 });
  });
}

let failures: string[];
try {
  let prometheus!: Awaited<ReturnType<typeof release.install>>;
  await pager.work('helm install, and helm test', {}, async () => void (prometheus = await release.install()));
  if (prometheus) {
    await Promise.all([rollouts(), scaleDown(), uninstall(), outages(), singleWorkspaces()]);
    await fixes();
    // With driftwatch gone, DriftwatchMissing would be right.
    await prometheus.daemon.kill();
    await pager.work('helm uninstall, as the manual says', {}, async () => {
      await shell(`kubectl --namespace driftwatch scale deployment driftwatch-fix-scale-down --replicas 0
        kubectl --namespace driftwatch wait --for=delete pods -l app.kubernetes.io/component=fix-scale-down
        driftwatch fix scale-down --release --apply
        helm uninstall driftwatch --namespace driftwatch --wait`);
      await until('every node to be released', async () => (await protectedNodes()).length === 0);
    });
  }
  failures = await pager.judge();
  if (failures.length > 0)
    console.error(
      await cluster.kubectl([
        'get',
        'pods',
        '-A',
        '--field-selector=spec.nodeName!=p1,spec.nodeName!=p2',
        '-o',
        'wide',
      ]),
    );
} finally {
  await lab.stop();
}
console.log(failures.length > 0 ? `The drill failed:\n${failures.slice(0, 30).join('\n')}` : 'The drill passed.');
process.exit(failures.length > 0 ? 1 : 0);
