/** What on-call does on the status page, on a phone and at a desk. */
import { rmSync } from 'node:fs';
import type { Browser, Locator, Page } from 'playwright-core';
import { beforeAll, describe, test, type TestContext } from 'vitest';
import { parse } from 'yaml';
import { DESKTOP, overflows, PHONE, startBrowser } from '../../lab/browser.ts';
import { startExporter } from '../../lab/exporter.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';
import { startSentinel, startSentinelGroup } from '../../lab/sentinel.ts';
import { devWorkspace, labelled, node, pod } from '../../workspaces/fixtures.ts';

const browsers = suiteLab();
let browser: Browser;
beforeAll(async () => {
  browser = await startBrowser(browsers);
});

const topOf = async (locator: Locator) => Math.round((await locator.boundingBox())!.y);
const titlesOn = (page: Page) => page.locator('#findings .finding h4').allInnerTexts();

function orphan(id: string, owner: string, cpu: number) {
  const annotations = { 'che.eclipse.org/username': owner };
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: `${id}-che`, uid: id, annotations } },
    pod(id, { namespace: `${id}-che`, labels: labelled.devworkspace(id), containers: [{ requests: { cpu } }] }),
  ];
}

describe.concurrent.for([PHONE, DESKTOP])('$width wide', (viewport) => {
  async function visit(context: TestContext, url: string) {
    const page = await browser.newPage({ viewport, permissions: ['clipboard-read'] });
    testLab(context).defer(() => page.close());
    await page.goto(url);
    return page;
  }

  /** No replica can be promoted, so a dead master stays a finding. */
  async function redis(context: TestContext, priority = 0) {
    const lab = testLab(context);
    const group = await startSentinelGroup(lab, { shards: 3, sentinels: 1, replicas: [{ priority }], downAfter: 3000 });
    const config = { sentinel: [{ name: 'storage', addresses: group.addresses, pollInterval: '500ms' }] };
    return { group, exporter: await startExporter(lab, config) };
  }

  async function orphans(context: TestContext) {
    const lab = testLab(context);
    const many = Array.from({ length: 60 }, (_, index) => orphan(`ws${index}`, 'joanna', 1));
    const objects = [devWorkspace('stopped', { phase: 'Stopped' }), orphan('zed', 'ann', 2), orphan('big', 'bo', 16)];
    const file = lab.write('cluster.json', [objects, many].flat(2));
    const config = { workspaces: { clusters: [{ name: 'east', file }] } };
    return { file, config, exporter: await startExporter(lab, config) };
  }

  test('a finding on a node names it before its details are opened', async (context) => {
    const { expect } = context;
    const lab = testLab(context);
    const objects = [node('idle-7', { protected: true }), orphan('zed', 'ann', 2), devWorkspace('fine')];
    const clusters = [{ name: 'east', file: lab.write('cluster.json', objects.flat()) }];
    const platforms = [{ type: 'devworkspace', protectNodes: true }];
    const exporter = await startExporter(lab, { workspaces: { clusters, platforms } });
    const titles = await titlesOn(await visit(context, exporter.url));
    expect(titles).toEqual(expect.arrayContaining(['pinned: idle-7', 'untracked: zed']));
  });

  test('what is on screen stays there as a master dies and returns, and the state is in view', async (context) => {
    const { expect } = context;
    const { group, exporter } = await redis(context);
    const [near, far] = [await visit(context, exporter.url), await visit(context, exporter.url)];
    await near.evaluate('scrollTo(0, 30)');
    const card = far.locator('.shard', { hasText: 'shard01' });
    await far.evaluate('document.body.style.paddingBottom = "100vh"');
    await card.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top - 100));
    const place = await topOf(card);

    const { master } = group.shard('shard01');
    await master.kill();
    await expect.poll(() => titlesOn(near)).toContain('master-down');
    expect(await near.evaluate('scrollY')).toBe(30);
    await expect.poll(() => card.innerText()).toMatch(/master-down.*master\s+down/s);
    expect(await topOf(card)).toBeCloseTo(place, -1);
    expect([await far.locator('#state').innerText(), await topOf(far.locator('#state'))]).toEqual([
      expect.stringContaining('critical'),
      0,
    ]);

    const message = near.locator('.finding', { hasText: 'master-down' }).locator('p');
    await message.evaluate(({ firstChild }, address) => {
      const start = firstChild!.textContent!.indexOf(address);
      getSelection()!.setBaseAndExtent(firstChild!, start, firstChild!, start + address.length);
    }, master.address);
    const asOf = () => near.locator('#sections small').innerText();
    for (const _ of [1, 2]) await expect.poll(asOf).not.toBe(await asOf());
    expect(await near.evaluate('getSelection().toString()')).toBe(master.address);

    await master.restart();
    await expect.poll(() => card.innerText()).not.toContain('master-down');
    expect(await topOf(card)).toBeCloseTo(place, -1);
  });

  test('a failover is in the banner, and its runbooks offer the event and the server', async (context) => {
    const { expect } = context;
    const { group, exporter } = await redis(context, 100);
    const page = await visit(context, exporter.url);
    expect(await page.locator('#events h2').innerText()).toMatch(/none since this instance began to watch, \w+ ago/);
    const { from } = await group.killMaster('shard02');
    await expect
      .poll(() => page.getByRole('status').innerText())
      .toMatch(/shard02 of storage failed over \w+ ago, and its old master is down/);
    expect(await page.getByRole('status').getAttribute('class')).not.toContain('good');
    for (const alert of ['SentinelFailover', 'SentinelReplicaDown']) {
      await page.goto(`${exporter.url}/runbooks/${alert}.md`);
      await page.getByRole('link', { name: 'storage/shard02' }).click();
      expect((await page.locator('.commands').allInnerTexts()).join()).toContain(`redis://${from.address}`);
    }
  });

  test("a second master is drawn as one, and a source's runbook is that of its cause", async (context) => {
    const { expect } = context;
    const { group, exporter } = await redis(context);
    const [sentinel] = group.sentinels;
    const page = await visit(context, exporter.url);
    const [replica] = group.shard('shard03').replicas;
    await replica!.call('REPLICAOF', 'NO', 'ONE');
    await replica!.call('ACL', 'SETUSER', 'default', '-replicaof', '-slaveof');
    const badges = () => page.locator('.server', { hasText: replica!.address }).locator('.badge').allInnerTexts();
    await expect.poll(badges).toEqual(expect.arrayContaining(['master', 'second master']));

    await sentinel!.kill();
    const runbook = page.locator('#sources').getByRole('link', { name: 'Runbook' });
    await expect.poll(() => runbook.getAttribute('href')).toContain('SentinelGroupUnreachable');
    await startSentinel(testLab(context), { port: sentinel!.port, password: 'changed' });
    await expect.poll(() => runbook.getAttribute('href')).toContain('DriftwatchLoginFailed');
  });

  test('orphans are sorted by size, found by owner, and the same in the JSON', async (context) => {
    const { expect } = context;
    const { exporter } = await orphans(context);
    const page = await visit(context, `${exporter.url}/?utm_source=mail`);
    expect(await page.locator('#sizes').innerText()).toContain('In total: 78 cores');
    expect(await page.evaluate('document.documentElement.scrollHeight')).toBeLessThan(7 * viewport.height);
    await page.getByRole('link', { name: 'size', exact: true }).click();
    expect((await titlesOn(page)).slice(0, 2)).toEqual(['untracked: big', 'untracked: zed']);

    await page.goto(`${exporter.url}/?q=ann&utm_source=mail`);
    const titles = await titlesOn(page);
    expect(titles[0]).toBe('untracked: zed');
    expect(titles).not.toContain('untracked: big');
    const link = await page.getByRole('link', { name: 'JSON' }).getAttribute('href');
    const { findings }: any = await (await fetch(`${exporter.url}/${link}&utm_medium=x`)).json();
    expect(findings.slice(0, 20).map(({ subject }: any) => `untracked: ${subject.workspace_id}`)).toEqual(titles);
    expect(findings).toHaveLength(61);
    await page.getByRole('link', { name: 'ann', exact: true }).click();
    expect([await titlesOn(page), await overflows(page)]).toEqual([['untracked: zed'], false]);
  });

  test('a finding is accepted with the entry that its row gives, and an idle entry is named', async (context) => {
    const { expect } = context;
    const { exporter, config } = await orphans(context);
    const page = await visit(context, `${exporter.url}/?owner=bo`);
    await page.getByText('how to accept it').click();
    await page.getByRole('button', { name: 'Copy' }).click();
    const [entry] = parse(await page.evaluate<string>('navigator.clipboard.readText()')).accept;
    const idle = { ...entry, subject: { workspace_id: 'bgi' }, because: 'A typo' };
    await exporter.reload({ ...config, accept: [{ ...entry, because: 'Legal hold', until: '2999-01-01' }, idle] });
    await expect
      .poll(() => page.locator('#accepted').innerText())
      .toMatch(/A typo\) matches no finding.*untracked: big.*Accepted until 2999-01-0.*Legal hold/s);
    expect(await page.locator('#accepted').innerText()).not.toContain('driftwatch fix');
    expect(await titlesOn(page)).toEqual([]);
  });

  test('while its source is down, a finding is shown as last known, and its runbook says why', async (context) => {
    const { expect } = context;
    const { exporter, file } = await orphans(context);
    const page = await visit(context, `${exporter.url}/?owner=bo`);
    rmSync(file);
    await expect
      .poll(() => page.locator('#last-known .finding').allInnerTexts())
      .toEqual([expect.stringMatching(/^last known.*big/s)]);
    await page.locator('#last-known').getByRole('link', { name: 'Runbook' }).click();
    expect(await page.locator('article').innerText()).toMatch(/It cannot be checked now.*cluster.json: no such file/);
  });
});
