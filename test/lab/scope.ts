import { afterAll, onTestFinished } from 'vitest';
import { Lab } from './lab.ts';

/** A lab for the enclosing file or `describe`. */
export function suiteLab() {
  const lab = new Lab();
  afterAll(() => lab.stop());
  return lab;
}

/** A lab for the running test. A concurrent test passes its own context. */
export function testLab(context = { onTestFinished }) {
  const lab = new Lab();
  context.onTestFinished(() => lab.stop());
  return lab;
}
