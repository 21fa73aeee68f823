import { setImmediate } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Counters } from '../../src/metrics/counters.ts';
import { counter, gauge } from '../../src/metrics/declare.ts';
import { Exposition } from '../../src/metrics/exposition.ts';
import { Series } from '../../src/metrics/series.ts';

const role = gauge('role', 'A role.', ['server', 'role']);
const events = counter('events_total', 'Events.', ['a', 'b']);

async function show(exposition: Exposition, fill: (series: Series) => void) {
  const series = new Series();
  fill(series);
  await exposition.publish((metric) => series.samples(metric));
  return String(exposition.plain());
}

test('drops the old series when only a label changes, and the family when it is empty', async () => {
  const exposition = new Exposition([role, events]);
  await show(exposition, (series) => series.add(role, { server: 'a', role: 'master' }, 1));
  expect(await show(exposition, (series) => series.add(role, { server: 'a', role: 'slave' }, 1))).toBe(
    '# HELP role A role.\n# TYPE role gauge\nrole{server="a",role="slave"} 1\n',
  );
  expect(await show(exposition, (series) => series.add(role, { server: 'a', role: 'slave' }, undefined))).toBe('');
});

test('gives a large family one header and every sample, as it grows, changes and shrinks', async () => {
  const exposition = new Exposition([role]);
  for (const [size, changed] of [
    [2000, -1],
    [4500, -1],
    [4500, 2000],
    [2001, 0],
  ] as const) {
    const values = Array.from({ length: size }, (_, index) => (index === changed ? 0 : 1));
    const text = await show(exposition, (series) =>
      values.forEach((value, index) => series.add(role, { server: `s${index}`, role: 'r' }, value)),
    );
    const lines = values.map((value, index) => `role{server="s${index}",role="r"} ${value}\n`);
    expect(text).toBe(`# HELP role A role.\n# TYPE role gauge\n${lines.join('')}`);
  }
});

test('has no answer before its first publication', async () => {
  const exposition = new Exposition([role]);
  const state = () => Promise.race([exposition.published.then(() => 'published'), setImmediate('waiting')]);
  expect(await state()).toBe('waiting');
  await show(exposition, () => {});
  expect(await state()).toBe('published');
});

test('keeps label values as text', async () => {
  const text = await show(new Exposition([role]), (series) => series.add(role, { server: 'a"} 1\nb\\', role: '' }, 1));
  expect(text).toContain(String.raw`role{server="a\"} 1\nb\\",role=""} 1`);
});

test('keeps apart label values that UTF-8 cannot, and leaves the others alone', async () => {
  const spellings = {
    '\ud800': '\uFFFDd800',
    '\udc01': '\uFFFDdc01',
    '\uFFFDd800': '\uFFFDfffdd800',
    '\uFFFDfffdd800': '\uFFFDfffdfffdd800',
    '\uFFFD': '\uFFFD',
    '😀': '😀',
  };
  const text = await show(new Exposition([role]), (series) => {
    for (const server of Object.keys(spellings)) series.add(role, { server, role: '' }, 1);
  });
  expect(text.match(/(?<=server=")[^"]+/g)).toEqual(Object.values(spellings));
});

test('compresses the current answer, before and after gzip was first asked for', async () => {
  const exposition = new Exposition([role]);
  for (const value of [1, 2]) {
    const text = await show(exposition, (series) => series.add(role, { server: 'a', role: 'b' }, value));
    expect(String(gunzipSync(exposition.gzipped()))).toBe(text);
  }
});

test('keeps apart counters whose label values join to the same text', () => {
  const counters = new Counters();
  counters.add(events, { a: 'x,b:y', b: 'z' });
  counters.ensure(events, { a: 'x', b: 'y,b:z' });
  counters.ensure(events, { b: 'z', a: 'x,b:y' });
  expect(counters.samples(events).map(({ value }) => value)).toEqual([1, 0]);
  counters.retain(({ a }) => a === 'x');
  expect(counters.samples(events)).toEqual([{ labels: { a: 'x', b: 'y,b:z' }, value: 0 }]);
});

test('refuses a label that Prometheus would rename, and a misplaced _total', () => {
  expect(() => gauge('up', 'Up.', ['namespace'])).toThrow('the label namespace belongs to Prometheus');
  expect(() => gauge('up_total', 'Up.')).toThrow('_total is for counters');
  expect(() => counter('ups', 'Ups.')).toThrow('_total is for counters');
});
