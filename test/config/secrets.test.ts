import { expect, test } from 'vitest';
import { loadConfig } from '../../src/config/config.ts';
import { parseYaml } from '../../src/kubernetes/yaml.ts';
import { suiteLab } from '../lab/scope.ts';

const lab = suiteLab();

test.for('*&!|>%@`"\'[{}],?#'.split(''))('no error repeats a password that begins with %s', async (sign) => {
  const text = `sentinel:\n  - name: a\n    password: ${sign}hunter2\n`;
  const own = await loadConfig(lab.write('secret.yaml', text)).then(() => '', String);
  const ofKubeconfig = await Promise.resolve(text)
    .then(parseYaml)
    .then(() => '', String);
  expect(own).toMatch(/secret\.yaml:\d/);
  expect([own, ofKubeconfig].join()).not.toContain('hunter2');
});
