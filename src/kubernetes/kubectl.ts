/** Points a runbook's kubectl commands at one cluster. */
import { shellWord } from '../core/wording.ts';

export interface KubectlFlags {
  readonly context?: string | undefined;
  readonly kubeconfig?: string | undefined;
  /** driftwatch was given them as flags, so its own commands need them too. */
  readonly areFlags?: boolean | undefined;
}

/** How every such command begins in a runbook. */
export const KUBECTL = 'kubectl --context "${CONTEXT:?}"';

/** A pod does not know what its cluster is called elsewhere. A command that only reads then takes the reader's own. */
export function aimKubectl(command: string, flags: KubectlFlags | undefined, isReadOnly: boolean): string {
  if (flags?.context === undefined && !isReadOnly) return command;
  return command.replaceAll(KUBECTL, () => ['kubectl', ...asWords(flags ?? {})].join(' '));
}

export function asWords({ kubeconfig, context }: KubectlFlags): string[] {
  return Object.entries({ kubeconfig, context }).flatMap(([flag, value]) =>
    value === undefined ? [] : `--${flag}=${shellWord(value)}`,
  );
}
