import type { AcceptList } from './accept.ts';
import type { Severity } from './finding.ts';

/** An alert as the configuration has tuned it. */
export interface AlertSettings {
  readonly isDisabled?: boolean;
  readonly severity?: Severity | undefined;
  readonly threshold?: number | undefined;
  readonly window?: number | undefined;
}

/** What the configuration says of findings. The checks follow it, so that they and their alerts agree. */
export interface Policy {
  readonly accept?: AcceptList;
  /** By name. */
  readonly alerts?: Readonly<Record<string, AlertSettings>>;
}
