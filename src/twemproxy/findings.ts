import type { FindingKind } from '../core/finding.ts';

const check = 'proxy-misrouted';

export const slaveRwUsingMasterFinding: FindingKind = { check, reason: 'slave-rw-using-master', severity: 'critical' };
export const slaveRwUsingReadOnlyFinding: FindingKind = {
  check,
  reason: 'slave-rw-using-read-only',
  severity: 'warning',
};
export const mastersUsingReplicaFinding: FindingKind = { check, reason: 'masters-using-replica', severity: 'critical' };
export const backendDownFinding: FindingKind = { check, reason: 'backend-down', severity: 'critical' };
export const unknownBackendFinding: FindingKind = { check, reason: 'unknown-backend', severity: 'warning' };

export const twemproxyFindings: readonly FindingKind[] = [
  slaveRwUsingMasterFinding,
  slaveRwUsingReadOnlyFinding,
  mastersUsingReplicaFinding,
  backendDownFinding,
  unknownBackendFinding,
];
