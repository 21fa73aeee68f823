/** The least configuration of each platform, from which the source can be asked what that platform needs. */
import { type PlatformConfig, platformSchema } from '../../src/workspaces/platforms/schema.ts';

const DATABASE = { url: 'postgres://user@localhost/database' };

/** None of these settings bears on the rights. */
const REQUIRED: Record<PlatformConfig['type'], object> = {
  devworkspace: {},
  gitpod: {},
  kubeflow: {},
  'agent-sandbox': {},
  che7: { database: DATABASE },
  coder: { url: 'http://localhost', tokenFile: 'token' },
  jupyterhub: { url: 'http://localhost', tokenFile: 'token', namespace: 'hub' },
  custom: { name: 'custom', idLabel: 'id', database: { ...DATABASE, query: 'SELECT' } },
};

export const PLATFORM_TYPES = Object.keys(REQUIRED);

/** Undefined if a platform of this type does not take the settings. */
export function samplePlatform(type: string, settings: object = {}): PlatformConfig | undefined {
  const required = new Map(Object.entries(REQUIRED)).get(type);
  return platformSchema('.').safeParse({ type, ...required, ...settings }).data;
}
