import { agentSandbox } from './agent-sandbox.ts';
import { che7 } from './che7.ts';
import { coder } from './coder.ts';
import { custom } from './custom.ts';
import { devworkspace } from './devworkspace.ts';
import { gitpod } from './gitpod.ts';
import { jupyterhub } from './jupyterhub.ts';
import { kubeflow } from './kubeflow.ts';
import type { Platform, PlatformTraits } from './platform.ts';
import type { PlatformConfig } from './schema.ts';

function traitsOf(config: PlatformConfig): PlatformTraits {
  switch (config.type) {
    case 'devworkspace':
      return devworkspace;
    case 'gitpod':
      return gitpod;
    case 'kubeflow':
      return kubeflow;
    case 'agent-sandbox':
      return agentSandbox;
    case 'che7':
      return che7;
    case 'coder':
      return coder(config);
    case 'jupyterhub':
      return jupyterhub(config);
    case 'custom':
      return custom(config);
  }
}

export function platformFor(config: PlatformConfig): Platform {
  const { name, protectNodes, allowEmpty, extraKinds } = config;
  const traits = traitsOf(config);
  return {
    ...traits,
    config,
    name,
    protectNodes,
    allowEmpty,
    kinds: [...new Set([...traits.kinds, ...extraKinds])],
  };
}
