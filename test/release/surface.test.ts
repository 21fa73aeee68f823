import { expect, test } from 'vitest';
import { ROOT } from '../lab/installers.ts';
import { released, SURFACES } from './surface.ts';

test.each(Object.entries(SURFACES))('the released %s are still there', (name, readSurface) => {
  const current = readSurface(ROOT);
  expect(released(name).filter((item: string) => !current.includes(item))).toEqual([]);
});
