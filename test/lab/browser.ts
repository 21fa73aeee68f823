import { chromium } from 'playwright-core';
import type { Lab } from './lab.ts';
import { program } from './programs.ts';

/** Real Chromium, which can resolve no name and so dials nothing but the address that it is given. */
export async function startBrowser(lab: Lab) {
  const browser = await chromium.launch({
    executablePath: program('chromium'),
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  lab.defer(() => browser.close());
  return browser;
}
