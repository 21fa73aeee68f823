import { nameSome } from '../../core/wording.ts';
import { DOUBTED_FOR_MS } from '../model/edits.ts';
import { poolCheck, THE_POOL } from './check.ts';

export const staleProxy = poolCheck({
  name: 'proxy-misrouted',
  title: 'Stale proxies',
  reasons: {
    'config-stale': {
      severity: 'warning',
      when: 'A proxy runs on an older file than the one that it has now. Or an edit ended a finding less than 30 minutes ago, and no restart can be seen.',
      alert: {
        name: 'TwemproxyConfigStale',
        for: '10m',
        summary: `${THE_POOL} may use other backends than its file names`,
        description: 'twemproxy never reloads its file. Restart it.',
      },
    },
  },
  find({ isStale, stalePods = [], labels: { proxy, pool, proxy_pod }, editedAt, unknown }) {
    if (editedAt !== undefined) {
      const message = `The file of ${proxy} was corrected for the pool ${pool}, but twemproxy never reloads, and driftwatch cannot see whether it was restarted; restart it, and set statsAddress or probe so that driftwatch can tell.`;
      const until = editedAt + DOUBTED_FOR_MS;
      return {
        problems: [{ reason: 'config-stale', message, since: editedAt, page: { note: message, until } }],
        nextRun: until,
      };
    }
    if (isStale === undefined) return { problems: [], [unknown ? 'unchecked' : 'off']: 'all' };
    if (!isStale) return { problems: [] };
    const pods = proxy_pod === undefined ? stalePods : [proxy_pod];
    const who = `The pool ${pool} of ${proxy}${pods.length > 0 ? ` in ${nameSome(pods)}` : ''}`;
    const fault =
      isStale === true
        ? 'uses other backends than its file now names'
        : 'started before its file was last written, and may use other backends than that names';
    const message = `${who} ${fault}; twemproxy never reloads, so check the file and restart the proxy.`;
    // The file may only have been touched, and the alert says for certain that the backends differ.
    const page = { isUncertain: isStale === 'perhaps' };
    return { problems: [{ reason: 'config-stale', message, page }], unchecked: page.isUncertain ? 'all' : [] };
  },
});
