/** The way to an API server through a proxy. */
import type { Agent } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { getProxyForUrl } from 'proxy-from-env';

/** What kubectl leaves out and the library does not: loopback, a range of addresses, and a name's subdomains. */
function isExempt(host: string, noProxy: string): boolean {
  const family = isIP(host) === 6 ? 'ipv6' : 'ipv4';
  return `localhost,127.0.0.0/8,::1/128,${noProxy}`.split(',').some((written) => {
    const [name = '', bits] = written.trim().toLowerCase().split('/');
    if (bits === undefined) return name !== '' && `.${host}`.endsWith(`.${name}`);
    if (isIP(name) === 0 || isIP(name) !== isIP(host) || !(Number(bits) <= (family === 'ipv6' ? 128 : 32)))
      return false;
    const range = new BlockList();
    range.addSubnet(name, Number(bits), family);
    return range.check(host, family);
  });
}

export const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[(.*)\]$/, '$1');

/** The proxy that `HTTPS_PROXY` and `NO_PROXY` give for a server. kubectl does not read `ALL_PROXY`. */
export function proxyFromEnvironment(server: URL): string | undefined {
  const { HTTPS_PROXY, https_proxy, NO_PROXY, no_proxy } = process.env;
  const proxy = HTTPS_PROXY || https_proxy;
  if (!proxy || server.protocol !== 'https:' || !getProxyForUrl(server.href)) return undefined;
  if (isExempt(hostOf(server), NO_PROXY || no_proxy || '')) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

export async function proxyAgent(proxy: string, options: { keepAlive: boolean }): Promise<Agent> {
  // The address can hold a password, so no message repeats it.
  if (!URL.canParse(proxy)) throw new Error('the address of the proxy is not a URL');
  if (!proxy.startsWith('socks')) return new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, options);
  // As with kubectl, the proxy looks the server's name up.
  return new (await import('socks-proxy-agent')).SocksProxyAgent(proxy.replace(/^socks5:/, 'socks5h:'), options);
}
