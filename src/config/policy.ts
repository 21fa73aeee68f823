import { ALERTS } from '../bundle/alerts/list.ts';
import { timing } from '../bundle/schema.ts';
import { AcceptList } from '../core/accept.ts';
import type { AlertSettings, Policy } from '../core/policy.ts';
import type { Config } from './config.ts';

export function policyOf({ accept, bundle }: Config): Policy {
  const alerts = ALERTS.map((alert): [string, AlertSettings] => {
    const { severity, threshold } = bundle.alerts[alert.name] ?? {};
    const isDisabled = bundle.disabled.includes(alert.name);
    return [alert.name, { isDisabled, severity, threshold, window: timing(bundle, alert, 'window') }];
  });
  return { accept: new AcceptList(accept), alerts: Object.fromEntries(alerts) };
}
