/** For each alert: its fault, the nearest harmless case, and what an outage and a removal look like. */
import { exporterCases } from './cases/exporter.ts';
import { findingCases } from './cases/findings.ts';
import { sentinelCases } from './cases/sentinel.ts';
import { workspacesCases } from './cases/workspaces.ts';

export const CASES = { ...findingCases, ...workspacesCases, ...sentinelCases, ...exporterCases };
