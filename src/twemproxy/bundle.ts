import { findingCount } from '../bundle/dashboards/findings.ts';
import type { DomainBundle } from '../domain.ts';
import { TWEMPROXY_CHECKS } from './checks/index.ts';
import { compatFile } from './compat.ts';
import { twemproxyBoard } from './dashboards/twemproxy.ts';

const PROXIES = {
  title: 'Proxy findings',
  description: 'twemproxy pools that point at the wrong server, or whose requests fail.',
  link: 'twemproxy',
};

export const bundle: DomainBundle = {
  boards: { twemproxy: twemproxyBoard },
  overview: (from) => ({ counts: [findingCount(from, PROXIES, { checks: TWEMPROXY_CHECKS })] }),
  ruleFile: compatFile,
};
