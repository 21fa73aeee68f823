import { execFileSync } from 'node:child_process';
import type { BrowserContextOptions } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { proxyConfig, SAMPLE_CLUSTER } from '../../demo/stack.ts';
import { DESKTOP, overflows, PHONE, startBrowser } from '../../lab/browser.ts';
import { startExporter } from '../../lab/exporter.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';
import { startSentinelGroup } from '../../lab/sentinel.ts';
import { startTwemproxy } from '../../lab/twemproxy.ts';
import { node, service } from '../../workspaces/fixtures.ts';

const lab = suiteLab();
const SHARD = `<img/src=x/onerror=document.title='run'>&amp;`;
const NODE = `</code><script>document.title='run'</script>${'n'.repeat(120)}`;

async function install() {
  const group = await startSentinelGroup(lab, { shards: [SHARD], sentinels: 1, downAfter: 60_000 });
  const { master, replicas } = group.shard(SHARD);
  const proxy = await startTwemproxy(lab, { reports: [master], writes: [master] });
  const clusters = [
    { name: 'east', file: SAMPLE_CLUSTER },
    { name: 'odd', file: lab.write('odd.json', node(NODE, { protected: true })) },
    { name: 'gone', file: 'gone.yaml' },
  ];
  const platforms = [
    { type: 'devworkspace', clusters: ['east'] },
    { type: 'gitpod', allowEmpty: true },
  ];
  const exporter = await startExporter(lab, {
    workspaces: { clusters, platforms },
    sentinel: [{ name: 'storage', addresses: group.addresses }],
    twemproxy: [proxyConfig(proxy)],
  });
  return { group, master, replica: replicas[0]!, exporter, browser: await startBrowser(lab) };
}

let site: Awaited<ReturnType<typeof install>>;
beforeAll(async () => {
  site = await install();
});

async function visit(options: BrowserContextOptions = {}) {
  const page = await site.browser.newPage(options);
  testLab().defer(() => page.close());
  const requested: string[] = [];
  const complaints: string[] = [];
  page.on('request', (request) => requested.push(request.url())).on('console', (line) => complaints.push(line.text()));
  await page.goto(site.exporter.url);
  return { page, requested, complaints };
}

test('lists every finding with its message, worst first', async () => {
  const { page } = await visit();
  const { findings } = await site.exporter.report();
  const messages = await page.locator('.finding > p').allTextContents();
  expect(messages.toSorted()).toEqual(findings.map(({ message }) => message).toSorted());
  expect(messages[0]).toBe(findings[0]!.message);
  expect(await page.locator('#findings').getByRole('link', { name: 'Runbook' }).count()).toBe(findings.length);
});

test('shows each source with its last success or its error', async () => {
  const { page } = await visit();
  const source = (text: RegExp) => page.locator('.source', { hasText: text }).innerText();
  expect(await source(/kubernetes\s+east/)).toMatch(/^up.*last success \w+s ago/s);
  expect(await source(/kubernetes\s+gone/)).toMatch(/^down.*no success yet.*gone\.yaml: no such file/s);
  expect(await page.locator('#sources .card', { hasText: 'Redis group storage' }).innerText()).toContain(
    site.group.addresses[0],
  );
  expect(await page.title()).toContain('Not everything is known: cluster gone cannot be read');
  expect(await page.getByRole('status').innerText()).toMatch(/cluster gone cannot be read: .*gone\.yaml: no such file/);
  await page.getByRole('status').getByRole('link', { name: 'cluster gone' }).click();
  expect(await page.locator(':target h3').innerText()).toBe('cluster gone');
});

test('shows the roles of a shard, and the pools beside the server that they point at', async () => {
  const { page } = await visit();
  const badges = ({ address }: { address: string }) =>
    page.locator('.server', { hasText: address }).locator('.badge').allTextContents();
  const misrouted = '← system/reports (slaves-rw, by file): slave-rw-using-master';
  expect(await badges(site.master)).toEqual(['master', misrouted, '← system/writes (masters, by file)']);
  expect(await badges(site.replica)).toEqual(['replica']);
  expect(await page.locator('.server .critical').allTextContents()).toEqual([misrouted]);
  await page.locator('.finding').getByRole('link', { name: 'Shard', exact: true }).click();
  expect(await page.locator(':target h3').innerText()).toBe(SHARD);
});

test('keeps names from Redis and from a cluster as text, and loads nothing else', async () => {
  const { page, requested, complaints } = await visit();
  expect(await page.locator('#shards h3').innerText()).toBe(SHARD);
  expect(await page.locator('.finding code').allTextContents()).toContain(NODE);
  expect(await page.locator('img, main script').count()).toBe(0);
  expect([[...new Set(requested)], complaints]).toEqual([[`${site.exporter.url}/`], []]);
});

test('fits a phone, and follows dark mode', async () => {
  const look = async (colorScheme: 'light' | 'dark') => {
    const { page } = await visit({ viewport: PHONE, colorScheme });
    expect(await overflows(page)).toBe(false);
    const background = await page.evaluate<string>('getComputedStyle(document.body).backgroundColor');
    return Number(/\d+/.exec(background)![0]);
  };
  expect(await look('light')).toBeGreaterThan(200);
  expect(await look('dark')).toBeLessThan(50);
});

test.for([PHONE, DESKTOP])('opens a runbook with commands that are ready to copy, $width wide', async (viewport) => {
  const { page, complaints } = await visit({ viewport, permissions: ['clipboard-read'] });
  await page.locator('.finding', { hasText: 'slave-rw-using-master' }).getByRole('link', { name: 'Runbook' }).click();
  expect(await page.locator('h1').innerText()).toBe('TwemproxySlaveRwUsingMaster');
  expect(await overflows(page)).toBe(false);
  const block = page.locator('.commands', { hasText: 'redis-cli' }).first();
  await block.getByRole('button', { name: 'Copy' }).click();
  const copied = await page.evaluate<string>('navigator.clipboard.readText()');
  const lines = copied.split('\n').filter((line) => line.startsWith('redis-cli '));
  const script = `redis-cli() { printf '%s\\n' "$@"; }\n${lines.join('\n')}`;
  const words = execFileSync('bash', ['-uc', script], { encoding: 'utf8', cwd: lab.folder }).split('\n');
  expect(words).toEqual(expect.arrayContaining([SHARD, `redis://${site.group.addresses[0]}`]));
  expect(complaints).toEqual([]);
});

test('lists the runbooks, whose links work, and gives Markdown to a client that asks for no HTML', async () => {
  const { page } = await visit({ viewport: PHONE });
  await page.getByRole('link', { name: 'Runbooks' }).click();
  const hrefs = () => page.evaluate<string[]>('[...document.links].map((link) => link.href)');
  const links = new Set<string>();
  for (const runbook of (await hrefs()).filter((href) => href.endsWith('.md'))) {
    await page.goto(runbook);
    expect(await overflows(page), runbook).toBe(false);
    for (const href of await hrefs()) if (href.startsWith(site.exporter.url)) links.add(href);
  }
  expect(links.size).toBeGreaterThan(5);
  for (const link of links) expect((await fetch(link)).status, link).toBe(200);
  const plain = await fetch(`${site.exporter.url}/runbooks/WorkspaceOrphaned.md`);
  expect([plain.headers.get('content-type'), await plain.text()]).toEqual([
    'text/plain; charset=utf-8',
    expect.stringMatching(/^# WorkspaceOrphaned/),
  ]);
});

test('offers a reader who comes from a page the findings to fill in, and takes no value from the URL', async () => {
  const { page } = await visit();
  await page.goto(`${site.exporter.url}/runbooks/NodeScaleDownUnprotected.md?for=gone&node=typed`);
  expect(await page.locator('article').innerText()).toMatch(/no longer reported.*\$\{NODE:\?\}/s);
  await page.locator('.banner a').first().click();
  expect(await page.locator('.commands').first().innerText()).not.toContain('${NODE');
});

test('shows a failover without a reload, with from, to and when', async () => {
  const { page } = await visit({ viewport: PHONE });
  const { from, to } = await site.group.failover(SHARD);
  await expect
    .poll(() => page.locator('.failover').allInnerTexts())
    .toEqual([expect.stringMatching(`^Last failover \\w+ ago, from ${from.address} to ${to.address}$`)]);
  expect(await page.locator('.event').innerText()).toMatch(new RegExp(`^failover.*${to.address}`, 's'));
  expect(await overflows(page)).toBe(false);
  await page.locator('.event').getByRole('link', { name: 'Runbook' }).click();
  expect(await page.locator('article').innerText()).toMatch(RegExp(`from ${from.address} .*as planned`));
});

test('is green only when complete, and names the checks that are off', async () => {
  const { page } = await visit();
  const bannerFor = async (config: object | string) => {
    await site.exporter.reload(config);
    await expect.poll(() => site.exporter.value('driftwatch_ready')).toBe(1);
    await page.reload();
    const banner = page.getByRole('status');
    return `${await banner.getAttribute('class')}: ${await banner.innerText()}`;
  };
  const cluster = (file: string) => ({ workspaces: { clusters: [{ name: 'quiet', file }] } });
  const nodes = JSON.stringify(node('node-1'));
  expect(await bannerFor(cluster(lab.write('quiet.json', nodes)))).toMatch(/^banner good: No findings/);
  expect(await bannerFor('sentinel: 7')).toMatch(/^banner warning: .*The last reload was rejected.*sentinel/s);
  expect(await bannerFor(cluster(lab.write('no-nodes.json', service('a'))))).toMatch(
    /^banner good: .* off\..*Off in cluster quiet: .*node-scale-down/s,
  );
  expect(
    await bannerFor(cluster(lab.write('part.json', `${nodes}\nError from server (Forbidden): no pods\n`))),
  ).toMatch(/^banner warning: .*cluster quiet can be read only in part: .*no pods/s);
  expect(await bannerFor(cluster('gone.yaml'))).toMatch(/^banner warning/);
  expect(await bannerFor({})).toMatch(/^banner quiet: The configuration names nothing/);

  const sentinel = site.group.sentinels[0]!;
  await sentinel.call('ACL', 'SETUSER', 'default', '-sentinel|sentinels', '-sentinel|ckquorum');
  expect(await bannerFor({ sentinel: [{ name: 'storage', addresses: [sentinel.address] }] })).toMatch(
    /Off in Redis group storage: .*no-quorum/,
  );
});
