/** Opens a finding's runbook on the status page, and runs its commands as a reader would paste them. */
import { dirname } from 'node:path';
import { run } from './daemon.ts';
import { program } from './programs.ts';

const unescaped = (html: string) => html.replaceAll(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));
const blocksIn = (html: string) => [...html.matchAll(/<pre><code>(.*?)<\/code>/gs)].map(([, text]) => unescaped(text!));

/** The blocks of commands, each as one Copy gives it. */
export async function openRunbook(url: string, { alert, message }: { alert: string; message: string }) {
  const page = async (query = '') =>
    (await fetch(`${url}/runbooks/${alert}.md${query}`, { headers: { accept: 'text/html' } })).text();
  // An age in the message may have ticked.
  const opening = message.slice(0, 60);
  for (const [query] of (await page()).matchAll(/\?for=[\w-]+/g)) {
    const html = await page(query);
    if (!unescaped(html).includes(opening)) continue;
    const [diagnosis = '', mitigation = ''] = html.split('id="mitigation"');
    return { diagnosis: blocksIn(diagnosis), mitigation: blocksIn(mitigation) };
  }
  throw new Error(`The runbook of ${alert} cannot be filled in for: ${message}`);
}

/** Only the pause between two sentinels is shortened. redis-cli exits with 0 on an error reply, so that throws here too. */
export async function paste(block: string, cwd: string, env: Record<string, string> = {}) {
  const PATH = `${dirname(program('redis-server'))}:${process.env.PATH}`;
  const script = `set -eo pipefail; sleep() { command sleep 5; }\n${block}`;
  const { code, stdout, stderr } = await run('bash', ['-c', script], { cwd, env: { PATH, ...env } });
  if (code !== 0 || /^(?:ERR|NOAUTH|WRONGPASS|NOGOODSLAVE|INPROG) /m.test(stdout))
    throw new Error(`${block}\nexit ${code}: ${stdout}${stderr}`);
  return stdout;
}
