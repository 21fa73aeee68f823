/** The status page with many shards and 1,000 orphans, and as time passes. */
import type { BrowserContextOptions, Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { DESKTOP, overflows, PHONE, startBrowser } from '../../lab/browser.ts';
import { startExporter } from '../../lab/exporter.ts';
import { startShard } from '../../lab/redis.ts';
import { startRelay } from '../../lab/relay.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';
import { startSentinel } from '../../lab/sentinel.ts';
import { until } from '../../lab/wait.ts';
import { devWorkspace, devWorkspaceObjects, labelled, service } from '../../workspaces/fixtures.ts';

const lab = suiteLab();

const orphan = (id: string) => service(`${id}-service`, { labels: labelled.devworkspace(id) });
const ORPHANS = Array.from({ length: 1000 }, (_, index) => `ws${String(index).padStart(4, '0')}`);

function writeCluster(ids: string[]) {
  const stopped = [devWorkspace('idle', { phase: 'Stopped' }), ...devWorkspaceObjects('idle')];
  return lab.write('cluster.json', [...stopped, ...ids.map(orphan)]);
}

/** One real sentinel knows one real pair of servers under 39 names. The master of shard-25 does not exist. */
async function install() {
  const { master } = await startShard(lab, { name: 'pair' });
  const dead = await lab.port();
  const settings = Array.from({ length: 40 }, (_, index) => [
    `sentinel monitor shard-${index} 127.0.0.1 ${index === 25 ? dead : master.port} 1`,
    `sentinel down-after-milliseconds shard-${index} ${index === 25 ? 1000 : 600_000}`,
  ]);
  const sentinel = await startSentinel(lab, { settings: settings.flat() });
  const exporter = await startExporter(lab, {
    workspaces: { clusters: [{ name: 'east', file: writeCluster(ORPHANS) }] },
    sentinel: [{ name: 'storage', addresses: [sentinel.address], timeout: '30s' }],
  });
  const atRisk = async () => (await exporter.report()).findings.filter(({ subject }) => subject.shard);
  const isOnlyMasterDown = async () => {
    const findings = await atRisk();
    const down = await exporter.value('driftwatch_sentinel_server_state_info', { shard: 'shard-25', state: 'down' });
    const hasReason = findings.some(({ reason }) => reason === 'master-down');
    return down === 1 && hasReason && findings.every(({ subject }) => subject.shard === 'shard-25');
  };
  await until('the master of one shard to be down', isOnlyMasterDown, { timeout: 120_000, interval: 1000 });
  return { exporter, browser: await startBrowser(lab) };
}

let site: Awaited<ReturnType<typeof install>>;
beforeAll(async () => {
  site = await install();
});

async function visit(options: BrowserContextOptions, path = '/', url = site.exporter.url) {
  const page = await site.browser.newPage(options);
  testLab().defer(() => page.close());
  await page.goto(url + path);
  return page;
}

const idsOn = async (page: Page) =>
  (await page.locator('#findings h4').allInnerTexts()).map((title) => title.split(': ')[1]);

describe.each([PHONE, DESKTOP])('$width wide and with no script,', (viewport) => {
  const options = { viewport, javaScriptEnabled: false };

  test('no kind of finding pushes another out', async () => {
    const page = await visit(options);
    const text = await page.locator('#findings').innerText();
    for (const part of ['master-down 1', 'untracked 1000', 'stopped 1']) expect(text).toContain(part);
    expect(await page.locator('.finding').count()).toBeLessThan(20);
    expect(await overflows(page)).toBe(false);
  });

  test('shards keep their order and are folded, but for the one in trouble, which is named above them', async () => {
    const page = await visit(options);
    const names = (await page.locator('.shard summary').allInnerTexts()).map((text) => text.split(' ')[0]);
    expect(names).toEqual(Array.from({ length: 40 }, (_, index) => `shard-${index}`));
    expect(await page.locator('#troubled a').allInnerTexts()).toEqual(['shard-25']);
    expect(await page.locator('.server:visible').allInnerTexts()).toEqual([expect.stringMatching(/master\s+down/)]);
  });

  test('findings are filtered, paged and searched through the URL', async () => {
    const page = await visit(options);
    await page.getByRole('link', { name: 'untracked 1000' }).click();
    await page.getByRole('link', { name: 'Next' }).click();
    expect(new URL(page.url()).search).toBe('?check=orphaned-workspace&reason=untracked&page=2');
    expect(await idsOn(page)).toEqual(ORPHANS.slice(20, 40));
    await page.getByRole('searchbox').fill('WS099 team-a');
    await page.getByRole('button', { name: 'Search' }).click();
    await page.waitForURL(/reason=untracked&q=/);
    expect(await idsOn(page)).toEqual(ORPHANS.slice(990));
    expect(await overflows(page)).toBe(false);
  });
});

test('every finding is on some page, and any query gets an answer', async () => {
  const get = async (query: string) => (await fetch(`${site.exporter.url}/?${query}`)).text();
  const rows = new Set<string>();
  for (let page = 1; page <= 51; page++) {
    for (const id of (await get(`check=orphaned-workspace&page=${page}`)).match(/id="finding-\w+/g)!) rows.add(id);
  }
  expect(rows.size).toBe(1001);
  expect(await get('reason=untracked&page=999')).toContain('Page 50 of 50');
  expect(await get('reason=untracked&page=-x')).toContain('Page 1 of 50');
  const odd = await get('"><b>=<b>&owner="><b>&q=<b>%');
  expect(odd).toContain('No finding matches');
  expect(odd).not.toContain('<b>');
});

test.for([PHONE, DESKTOP])(
  'an update keeps the place, the selection, typing and what is unfolded, $width wide',
  async (viewport) => {
    const page = await visit({ viewport }, '/?reason=untracked');
    await page.getByRole('searchbox').fill('half a wo');
    await page.locator('summary', { hasText: 'shard-39' }).click();
    const row = page.locator('.finding', { hasText: 'ws0012' });
    await row.locator('p').selectText();
    await row.evaluate((element) => element.scrollIntoView({ block: 'start' }));
    const look = async () => ({
      top: (await row.boundingBox())!.y,
      selection: await page.evaluate('getSelection().toString()'),
      typed: await page.getByRole('searchbox').inputValue(),
      unfolded: await page.locator('details[open] summary').allTextContents(),
    });
    const before = await look();
    expect(before.selection).toContain('ws0012');

    const added = `a${viewport.width}`;
    writeCluster([added, `${added}x`, ...ORPHANS.filter((id) => id !== 'ws0004')]);
    await expect.poll(() => idsOn(page)).toContain(added);
    expect(await look()).toEqual({ ...before, top: expect.closeTo(before.top, -0.5) });
  },
);

test('says so while it has lost the exporter, and stops when that is back', async () => {
  const relay = await startRelay(testLab(), site.exporter.port);
  const page = await visit({ viewport: PHONE }, '/#sources', `http://${relay.address}`);
  relay.cut();
  await expect.poll(() => page.title()).toBe('No answer · driftwatch');
  expect(await page.getByRole('alert').innerText()).toMatch(/^No answer from driftwatch since .*out of date/);
  expect((await page.getByRole('alert').boundingBox())!.y, 'in sight, far down the page').toBeGreaterThanOrEqual(0);
  relay.restore();
  await expect.poll(() => page.getByRole('alert').count()).toBe(0);
  expect(await page.title()).toContain('findings');
});
