import { afterEach, expect, test, vi } from 'vitest';
import { proxyFromEnvironment } from '../../src/kubernetes/live/proxy.ts';

afterEach(() => void vi.unstubAllEnvs());

const PROXY = 'http://proxy.invalid:3128';

test.each([
  ['https://api.example:6443', {}, PROXY],
  ['https://api.example', { HTTPS_PROXY: 'proxy.invalid:3128' }, PROXY],
  ['https://api.example', { HTTPS_PROXY: '', ALL_PROXY: PROXY }, undefined],
  ['https://api.east.example', { NO_PROXY: 'other, east.example' }, undefined],
  ['https://api.east.example', { NO_PROXY: '.east.example' }, undefined],
  ['https://api.northeast.example', { NO_PROXY: 'east.example' }, PROXY],
  ['https://api.example:6443', { NO_PROXY: 'api.example:443' }, PROXY],
  ['https://api.example', { NO_PROXY: '*' }, undefined],
  ['https://192.0.2.7', { NO_PROXY: '192.0.2.0/24' }, undefined],
  ['https://192.0.2.7', { NO_PROXY: '192.0.3.0/24,192.0.2.0/99,::/0' }, PROXY],
  ['https://localhost:6443', {}, undefined],
  ['https://[::1]:6443', {}, undefined],
])('%s with %j goes through %s', (server, env, proxy) => {
  const cleared = { https_proxy: '', no_proxy: '', NO_PROXY: '', npm_config_no_proxy: '' };
  for (const [name, value] of Object.entries({ ...cleared, HTTPS_PROXY: PROXY, ...env })) vi.stubEnv(name, value);
  expect(proxyFromEnvironment(new URL(server))).toBe(proxy);
});
