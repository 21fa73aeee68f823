import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { createAuthority } from '../../lab/certificates.ts';
import { driftwatch, startExporter } from '../../lab/exporter.ts';
import { ROOT } from '../../lab/installers.ts';
import type { Lab } from '../../lab/lab.ts';
import { startRedis } from '../../lab/redis.ts';
import { testLab } from '../../lab/scope.ts';
import { startSentinel } from '../../lab/sentinel.ts';
import { eventually, PATIENT, setUp, watch } from './watch.ts';

const LEAST_ACL = /^user driftwatch .*$/m.exec(readFileSync(join(ROOT, 'docs/sentinel.md'), 'utf8'))![0];

/** Runs `check` on one group per case, each with an address of its own. */
async function check(lab: Lab, groups: object[]) {
  const file = lab.write('check.json', { sentinel: groups.map((group, index) => ({ name: `g${index}`, ...group })) });
  const { code, stdout, stderr } = await driftwatch(['check', '--config.file', file, '--output', 'json']);
  const sources: { error: string | null }[] = JSON.parse(stdout).sources;
  return { code, errors: sources.map(({ error }) => error), printed: stdout + stderr };
}

/** Several addresses of one sentinel, since an address is one source however many groups name it. */
const HOSTS = [1, 2, 3, 4, 5, 6, 7].map((last) => `127.0.0.${last}`);
const BIND_ALL = `bind ${HOSTS.join(' ')}`;

test.concurrent('needs no more than the ACL in the manual, and follows a rotated password', async (context) => {
  const { expect } = context;
  const sentinels = [{ password: 'admin', settings: [LEAST_ACL.replace('PASSWORD', 'first-secret')] }];
  const { lab, group } = await setUp(context, { sentinels, downAfter: PATIENT, failoverTimeout: PATIENT });
  const sentinel = group.sentinels[0]!;
  const passwordFile = lab.write('password', 'first-secret\n');
  const exporter = await watch(lab, group.addresses, { username: 'driftwatch', passwordFile });
  expect(await exporter.report()).toMatchObject({ findings: [], notes: [], sources: [{ up: true }] });
  expect(await exporter.value('read_only', { role: 'slave' })).toBe(1);
  await group.failover('shard01');
  await eventually(context, () => exporter.value('failovers_total')).toBe(1);
  expect(await sentinel.call('ACL', 'LOG')).toEqual([]);

  await sentinel.call('ACL', 'SETUSER', 'driftwatch', 'resetpass', '>second-secret');
  await sentinel.call('CLIENT', 'KILL', 'USER', 'driftwatch');
  await eventually(context, exporter.errors).toEqual([
    `the password in ${passwordFile} was refused for the user driftwatch`,
  ]);
  expect(await exporter.value('login_failed_sentinels')).toBe(1);
  lab.write('password', 'second-secret\r\n');
  await eventually(context, exporter.errors).toEqual([null]);
  expect(await exporter.value('login_failed_sentinels')).toBe(0);
  expect(await exporter.value('failovers_total')).toBe(1);
  expect(exporter.daemon.log).not.toContain('-secret');
});

test.concurrent('says what each right of that ACL is for, when it is missing', async (context) => {
  const { expect } = context;
  const rights = LEAST_ACL.split(' ').filter((word) => /^[+&]/.test(word));
  const users = rights.map((right, index) => LEAST_ACL.replace(` ${right}`, '').replace('driftwatch', `user${index}`));
  const { lab, group } = await setUp(context, {
    sentinels: [{ settings: [BIND_ALL, ...users] }],
    downAfter: PATIENT,
    failoverTimeout: PATIENT,
  });
  const passwordFile = lab.write('password', 'PASSWORD');
  const address = (index: number) => `${HOSTS[index]}:${group.sentinels[0]!.port}`;
  const exporter = await startExporter(lab, {
    sentinel: rights.map((name, index) => ({
      name,
      addresses: [address(index)],
      username: `user${index}`,
      passwordFile,
      pollInterval: '500ms',
    })),
  });

  const { sources, notes } = await exporter.report();
  const said = (index: number) =>
    sources.find(({ target }) => target === address(index))!.error ??
    notes.find((note) => note.startsWith(address(index)));
  expect(Object.fromEntries(rights.map((right, index) => [right, said(index)]))).toEqual({
    '&*': expect.stringMatching(/refuses SUBSCRIBE, so aborted failovers are not counted: NOPERM/),
    '+info': expect.stringMatching(/^INFO was refused: NOPERM/),
    '+subscribe': expect.stringMatching(/refuses SUBSCRIBE/),
    '+sentinel|masters': expect.stringMatching(/^SENTINEL MASTERS was refused: NOPERM/),
    '+sentinel|replicas': expect.stringMatching(/^SENTINEL REPLICAS was refused: NOPERM/),
    '+sentinel|ckquorum': expect.stringMatching(/refuses SENTINEL CKQUORUM, so the quorum is not checked/),
    '+sentinel|info-cache': expect.stringMatching(/refuses SENTINEL INFO-CACHE, so it is unknown which/),
  });
  expect(
    await exporter.value('driftwatch_findings', { target: '+sentinel|ckquorum', reason: 'no-quorum' }),
  ).toBeUndefined();
  const deaf = { redis_group: '+subscribe' };
  expect(await exporter.value('driftwatch_sentinel_subscribed', deaf)).toBe(0);
  await group.failover('shard01');
  await eventually(context, () => exporter.value('driftwatch_sentinel_failovers_total', deaf)).toBe(1);
});

test.concurrent('names the cause when it cannot get in', async (context) => {
  const { expect } = context;
  const lab = testLab(context);
  const [redis, { port }] = await Promise.all([
    startRedis(lab),
    startSentinel(lab, { password: 'right one', settings: [BIND_ALL] }),
  ]);
  const [right, wrong, absent] = [
    lab.write('right', 'right one'),
    lab.write('wrong', 'hunter2'),
    join(lab.folder, 'absent'),
  ];
  const { code, errors, printed } = await check(lab, [
    { addresses: [`redis://${HOSTS[0]}:${port}/0`], passwordFile: right },
    { addresses: [`${HOSTS[1]}:${port}`] },
    { addresses: [`${HOSTS[2]}:${port}`], passwordFile: wrong },
    { addresses: [`${HOSTS[3]}:${port}`], passwordFile: absent },
    { addresses: [redis.address] },
  ]);
  expect(new Set(errors)).toEqual(
    new Set([
      null,
      'a password is required; give it with passwordFile, or for --sentinel in $REDISCLI_AUTH',
      `the password in ${wrong} was refused for the user default`,
      `${absent}: no such file`,
      "this is a Redis server, not a sentinel; give a sentinel's address",
    ]),
  );
  expect(code).toBe(3);
  expect(printed).toContain('monitors no shard');
  expect(printed).not.toContain('hunter2');
});

test.concurrent('tells a login that fails from a sentinel that does not answer', async (context) => {
  const { expect } = context;
  const lab = testLab(context);
  const { port } = await startSentinel(lab, { password: 'right', settings: [BIND_ALL, 'user idle on >wrong'] });
  const wrong = lab.write('wrong', 'wrong');
  const groups = {
    'no password': { addresses: [`${HOSTS[0]}:${port}`] },
    'wrong password': { addresses: [`${HOSTS[1]}:${port}`], passwordFile: wrong },
    'no file': { addresses: [`${HOSTS[2]}:${port}`], passwordFile: join(lab.folder, 'absent') },
    'no rights': { addresses: [`${HOSTS[3]}:${port}`], username: 'idle', passwordFile: wrong },
    down: { addresses: [`${HOSTS[0]}:${await lab.port()}`], passwordFile: wrong },
  };
  const sentinel = Object.entries(groups).map(([name, group]) => ({ name, ...group }));
  const scrape = await (await startExporter(lab, { sentinel })).scrape();
  const failed = (name: string) => scrape.value('driftwatch_sentinel_login_failed_sentinels', { redis_group: name });
  expect(Object.keys(groups).map(failed)).toEqual([1, 1, 1, 1, 0]);
});

async function startTlsSentinel(lab: Lab) {
  const authority = await createAuthority(lab);
  const { certFile, keyFile } = await authority.issue('server', 'DNS:localhost,DNS:sentinel.test,IP:127.0.0.1');
  const port = await lab.port();
  const files = [`tls-cert-file ${certFile}`, `tls-key-file ${keyFile}`, `tls-ca-cert-file ${authority.caFile}`];
  await startSentinel(lab, { settings: [BIND_ALL, `tls-port ${port}`, ...files] });
  return { authority, port };
}

test.concurrent('checks the certificate of a sentinel, and names what is wrong', async (context) => {
  const { expect } = context;
  const lab = testLab(context);
  const { authority, port } = await startTlsSentinel(lab);
  const client = await authority.issue('client');
  const tls = { caFile: authority.caFile, ...client };
  const cases = [
    ['127.0.0.1', { tls }, null],
    ['localhost', { tls }, null],
    ['127.0.0.2', { tls: { ...tls, serverName: 'sentinel.test' } }, null],
    ['127.0.0.3', { tls: { ...client, insecureSkipVerify: true } }, null],
    ['127.0.0.4', { tls }, /does not match certificate's altnames/],
    ['rediss://127.0.0.5', {}, /self-signed certificate|unable to verify/],
    ['127.0.0.6', {}, /if the port takes TLS, write rediss:/],
    ['127.0.0.7', { tls: { ...tls, caFile: lab.write('empty.crt', '') } }, /empty.crt: not in PEM format/],
  ] as const;
  const exporter = await startExporter(lab, {
    sentinel: cases.map(([host, settings]) => ({ name: host, addresses: [`${host}:${port}`], ...settings })),
  });
  expect((await exporter.report()).sources.map(({ error }) => error)).toEqual(
    cases.map(([, , error]) => error && expect.stringMatching(error)),
  );
  // A port that closes without a word looks like any other that does not answer.
  const failedLogins = (await exporter.scrape()).series('driftwatch_sentinel_login_failed_sentinels');
  expect(failedLogins.filter(({ value }) => value > 0).map(({ labels }) => labels.redis_group)).toEqual([
    '127.0.0.4',
    'rediss://127.0.0.5',
    '127.0.0.7',
  ]);
});

test.concurrent('takes up a rotated client certificate', async (context) => {
  const { expect } = context;
  const lab = testLab(context);
  const { authority, port } = await startTlsSentinel(lab);
  const [stranger, client] = [
    await (await createAuthority(lab, 'other-ca')).issue('stranger'),
    await authority.issue('client'),
  ];
  const copy = (name: string, from: string) => lab.write(name, readFileSync(from));
  const tls = {
    caFile: authority.caFile,
    certFile: copy('tls.crt', stranger.certFile),
    keyFile: copy('tls.key', stranger.keyFile),
  };
  const exporter = await watch(lab, [`rediss://localhost:${port}`], { tls });
  await eventually(context, exporter.errors).toEqual([expect.stringMatching(/^TLS: .*unknown ca$/)]);

  copy('tls.crt', client.certFile);
  await eventually(context, exporter.errors).toEqual([
    expect.stringMatching(/not a usable pair: TLS: key values mismatch/),
  ]);
  copy('tls.key', client.keyFile);
  await eventually(context, exporter.errors).toEqual([null]);
});
