import type { BrowserContextOptions } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { proxyConfig, SAMPLE_CLUSTER } from '../../demo/stack.ts';
import { startBrowser } from '../../lab/browser.ts';
import { startExporter } from '../../lab/exporter.ts';
import { suiteLab } from '../../lab/scope.ts';
import { startSentinelGroup } from '../../lab/sentinel.ts';
import { startTwemproxy } from '../../lab/twemproxy.ts';
import { node } from '../../workspaces/fixtures.ts';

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
  return { master, replica: replicas[0]!, exporter, browser: await startBrowser(lab) };
}

let site: Awaited<ReturnType<typeof install>>;
beforeAll(async () => {
  site = await install();
});

async function visit(options: BrowserContextOptions = {}) {
  const page = await site.browser.newPage(options);
  const requested: string[] = [];
  const complaints: string[] = [];
  page.on('request', (request) => requested.push(request.url())).on('console', (line) => complaints.push(line.text()));
  await page.goto(site.exporter.url);
  return { page, requested, complaints };
}

test('lists the findings worst first, each with its message and a runbook that opens', async () => {
  const { page } = await visit();
  const { findings } = await site.exporter.report();
  expect(await page.locator('.finding p').allTextContents()).toEqual(findings.map(({ message }) => message));
  const severities = await page.locator('.finding .badge').allTextContents();
  expect(severities.join(' ')).toMatch(/^(critical )+(warning ?)+$/);
  expect(await page.getByRole('link', { name: 'Runbook' }).count()).toBe(findings.length);
  await page.getByRole('link', { name: 'Runbook' }).first().click();
  expect(await page.locator('body').innerText()).toContain('# NodeScaleDownUnprotected');
});

test('shows each source with its last success or its error', async () => {
  const { page } = await visit();
  const source = (text: RegExp) => page.locator('#sources li', { hasText: text }).innerText();
  expect(await source(/kubernetes\s+east/)).toMatch(/^up.*last success \d+s ago/s);
  expect(await source(/kubernetes\s+gone/)).toMatch(/^down.*no success yet.*gone\.yaml: no such file/s);
  expect(await page.getByRole('status').innerText()).toContain('the picture is incomplete');
});

test('shows the roles of a shard, and the pools beside the server that they point at', async () => {
  const { page } = await visit();
  const badges = ({ address }: { address: string }) =>
    page.locator('#shards li', { hasText: address }).locator('.badge').allTextContents();
  expect(await badges(site.master)).toEqual(['master', '← system/reports (slaves-rw)', '← system/writes (masters)']);
  expect(await badges(site.replica)).toEqual(['slave']);
  expect(await page.locator('#shards .critical').allTextContents()).toEqual(['← system/reports (slaves-rw)']);
});

test('keeps names from Redis and from a cluster as text, and loads nothing else', async () => {
  const { page, requested, complaints } = await visit();
  expect(await page.locator('#shards h3').innerText()).toBe(SHARD);
  expect(await page.locator('.finding code').allTextContents()).toContain(NODE);
  expect(await page.locator('img, script').count()).toBe(0);
  expect([requested, complaints]).toEqual([[`${site.exporter.url}/`], []]);
});

test('fits a phone, and follows dark mode', async () => {
  const look = async (colorScheme: 'light' | 'dark') => {
    const { page } = await visit({ viewport: { width: 360, height: 740 }, colorScheme });
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    const clipped = '[...document.querySelectorAll(".card")].some((card) => card.scrollWidth > card.clientWidth)';
    expect(await page.evaluate(clipped)).toBe(false);
    const background = await page.evaluate<string>('getComputedStyle(document.body).backgroundColor');
    return Number(/\d+/.exec(background)![0]);
  };
  expect(await look('light')).toBeGreaterThan(200);
  expect(await look('dark')).toBeLessThan(50);
});

test('is green only when everything was read and nothing was found', async () => {
  const verdict = async (config: object) => {
    await site.exporter.reload(config);
    await expect.poll(() => site.exporter.value('driftwatch_ready')).toBe(1);
    return (await visit()).page.getByRole('status').getAttribute('class');
  };
  const cluster = (file: string) => ({ workspaces: { clusters: [{ name: 'quiet', file }] } });
  expect(await verdict(cluster(lab.write('quiet.json', node('node-1'))))).toBe('verdict good');
  expect(await verdict(cluster('gone.yaml'))).toBe('verdict warning');
  expect(await verdict({})).toBe('verdict quiet');
});
