import type { Severity } from './finding.ts';

/**
 * An alert's name, defaults and texts. In a text, `{label}` or `{label|fallback}` stands for a label's value. A
 * finding's note follows the description.
 */
export interface AlertDeclaration {
  readonly name: string;
  /** Default: that of its reasons. */
  readonly severity?: Severity;
  readonly for: string;
  /** Default: `5m`. */
  readonly keepFiringFor?: string;
  /** How far back the alert counts events. Like the next two, only alerts that have one accept the setting. */
  readonly window?: string;
  readonly threshold?: {
    readonly value: number;
    readonly min: number;
    readonly max?: number;
    readonly whole: boolean;
    readonly meaning: string;
  };
  readonly minWorkspaces?: number;
  readonly summary: string;
  readonly description?:
    string | ((settings: { readonly threshold: number; readonly minWorkspaces: number }) => string);
}

export const OMITTED_ALERT = 'DriftwatchFindingsOmitted';
