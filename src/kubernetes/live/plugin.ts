/** Runs a kubeconfig's credential plugin as kubectl does. client-node's runner leaves its standard input open for ever. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describeError, errorCode } from '../../core/errors.ts';
import { parseJson } from '../../core/json.ts';
import type { RawObject } from '../cluster.ts';
import { stringAt, timeAt } from '../raw.ts';

/** It may wait for a login in a browser. */
export const PLUGIN_PATIENCE_MS = 300_000;

export interface Plugin {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly apiVersion: string | undefined;
  readonly installHint: string | undefined;
  /** Whether it gets the terminal, to ask for a password or a code. */
  readonly isInteractive: boolean;
  /** What it is told of the cluster, if it asks for that. */
  readonly cluster: RawObject | undefined;
}

export interface PluginCredential {
  readonly token: string | undefined;
  readonly cert: string | undefined;
  readonly key: string | undefined;
  /** Epoch milliseconds. Without a time, it serves until the server refuses it. */
  readonly expires: number;
}

export async function runPlugin(plugin: Plugin): Promise<PluginCredential> {
  const { command, args, apiVersion, cluster, installHint, isInteractive } = plugin;
  const failure = (cause: string): Error => new Error(`credential plugin ${command}: ${cause}`);
  const info = JSON.stringify({ apiVersion, kind: 'ExecCredential', spec: { interactive: isInteractive, cluster } });
  const child = spawn(command, args, {
    env: { ...process.env, ...plugin.env, KUBERNETES_EXEC_INFO: info },
    stdio: isInteractive ? ['inherit', 'pipe', 'inherit'] : ['ignore', 'pipe', 'pipe'],
    timeout: PLUGIN_PATIENCE_MS,
  });
  const outputs = [child.stdout, child.stderr].map(async (stream) => (stream ? text(stream) : ''));
  const [[answer = '', complaint = '']] = await Promise.all([Promise.all(outputs), once(child, 'close')]).catch(
    (error: unknown) => {
      throw failure(
        errorCode(error) === 'ENOENT' ? `not found${installHint ? `. ${installHint}` : ''}` : describeError(error),
      );
    },
  );
  if (child.exitCode !== 0) throw failure(describeError(complaint).slice(0, 300) || 'failed and gave no reason');
  // A parser's message would quote the answer, which is the secret.
  const said = parseJson(answer);
  const [token, cert, key] = ['token', 'clientCertificateData', 'clientKeyData'].map((name) =>
    stringAt(said, 'status', name),
  );
  if (!token && !cert) throw failure('the answer is not a credential');
  return { token, cert, key, expires: timeAt(said, 'status', 'expirationTimestamp') ?? Infinity };
}
