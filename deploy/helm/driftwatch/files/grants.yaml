# Written by `npm run generate`. The chart places these grants to make its roles.

discovered:
  exporter:
    - type: devworkspace
    - type: gitpod
    - type: kubeflow
    - type: agent-sandbox
  fix-orphans:
    - type: devworkspace
    - type: gitpod
  fix-scale-down:
    - type: devworkspace
    - type: gitpod
platforms:
  devworkspace:
    protectNodes: false
    grants:
      exporter:
        - {verbs: [list, watch], resources: [devworkspaces.workspace.devfile.io, events]}
        - {verbs: [list, watch], resources: [pods, deployments.apps, jobs.batch, services, configmaps, persistentvolumeclaims], in: namespace}
        - {verbs: [list, watch], resources: [nodes, persistentvolumes, namespaces], clusterWide: true}
        - {verbs: [list], resources: [devworkspaceroutings.controller.devfile.io, statefulsets.apps, replicasets.apps], in: namespace}
        - {verbs: [list, watch], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [watch], resources: [replicasets.apps], in: namespace, when: [extraKinds=replicasets]}
        - {verbs: [list, watch], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
        - {verbs: [watch], resources: [statefulsets.apps], in: namespace, when: [extraKinds=statefulsets]}
      fix-orphans:
        - {verbs: [list], resources: [devworkspaces.workspace.devfile.io, pods, deployments.apps, jobs.batch, services, configmaps, persistentvolumeclaims, devworkspaceroutings.controller.devfile.io, statefulsets.apps, replicasets.apps], in: namespace}
        - {verbs: [list], resources: [namespaces], clusterWide: true}
        - {verbs: [watch], resources: [devworkspaces.workspace.devfile.io, statefulsets.apps, replicasets.apps], in: namespace, toApply: true}
        - {verbs: [delete, patch, watch], resources: [pods, deployments.apps, jobs.batch, services, configmaps, devworkspaceroutings.controller.devfile.io], in: namespace, toApply: true}
        - {verbs: [patch, watch], resources: [persistentvolumeclaims], in: namespace, toApply: true}
        - {verbs: [create], resources: [events], in: namespace, toApply: true}
        - {verbs: [list], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch, watch], resources: [ingresses.networking.k8s.io], in: namespace, toApply: true, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch], resources: [replicasets.apps], in: namespace, toApply: true, when: [extraKinds=replicasets]}
        - {verbs: [list], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
        - {verbs: [delete, patch, watch], resources: [routes.route.openshift.io], in: namespace, toApply: true, when: [extraKinds=routes]}
        - {verbs: [delete, patch], resources: [statefulsets.apps], in: namespace, toApply: true, when: [extraKinds=statefulsets]}
      fix-scale-down:
        - {verbs: [get, list, patch, watch], resources: [nodes], clusterWide: true}
        - {verbs: [list, watch], resources: [pods, devworkspaces.workspace.devfile.io]}
        - {verbs: [create], resources: [events], namespace: default}
  gitpod:
    protectNodes: true
    grants:
      exporter:
        - {verbs: [list, watch], resources: [workspaces.workspace.gitpod.io, events]}
        - {verbs: [list, watch], resources: [pods], in: namespace}
        - {verbs: [list, watch], resources: [nodes], clusterWide: true}
        - {verbs: [list], resources: [persistentvolumeclaims, deployments.apps, statefulsets.apps, replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [list, watch], resources: [configmaps], in: namespace, when: [extraKinds=configmaps]}
        - {verbs: [list, watch], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [watch], resources: [jobs.batch], in: namespace, when: [extraKinds=jobs]}
        - {verbs: [watch], resources: [replicasets.apps], in: namespace, when: [extraKinds=replicasets]}
        - {verbs: [list, watch], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
        - {verbs: [watch], resources: [statefulsets.apps], in: namespace, when: [extraKinds=statefulsets]}
      fix-orphans:
        - {verbs: [list], resources: [workspaces.workspace.gitpod.io, pods, persistentvolumeclaims, deployments.apps, statefulsets.apps, replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [watch], resources: [workspaces.workspace.gitpod.io, persistentvolumeclaims, deployments.apps, statefulsets.apps, replicasets.apps, jobs.batch], in: namespace, toApply: true}
        - {verbs: [delete, patch, watch], resources: [pods], in: namespace, toApply: true}
        - {verbs: [create], resources: [events], in: namespace, toApply: true}
        - {verbs: [list], resources: [configmaps], in: namespace, when: [extraKinds=configmaps]}
        - {verbs: [delete, patch, watch], resources: [configmaps], in: namespace, toApply: true, when: [extraKinds=configmaps]}
        - {verbs: [list], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch, watch], resources: [ingresses.networking.k8s.io], in: namespace, toApply: true, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch], resources: [jobs.batch], in: namespace, toApply: true, when: [extraKinds=jobs]}
        - {verbs: [delete, patch], resources: [replicasets.apps], in: namespace, toApply: true, when: [extraKinds=replicasets]}
        - {verbs: [list], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
        - {verbs: [delete, patch, watch], resources: [routes.route.openshift.io], in: namespace, toApply: true, when: [extraKinds=routes]}
        - {verbs: [delete, patch], resources: [statefulsets.apps], in: namespace, toApply: true, when: [extraKinds=statefulsets]}
      fix-scale-down:
        - {verbs: [get, list, patch, watch], resources: [nodes], clusterWide: true}
        - {verbs: [list, watch], resources: [pods, workspaces.workspace.gitpod.io]}
        - {verbs: [create], resources: [events], namespace: default}
  kubeflow:
    protectNodes: false
    grants:
      exporter:
        - {verbs: [list, watch], resources: [notebooks.kubeflow.org, events]}
        - {verbs: [list, watch], resources: [pods, statefulsets.apps, services, persistentvolumeclaims], in: namespace}
        - {verbs: [list, watch], resources: [nodes, persistentvolumes], clusterWide: true}
        - {verbs: [list], resources: [deployments.apps, replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [list, watch], resources: [configmaps], in: namespace, when: [extraKinds=configmaps]}
        - {verbs: [list, watch], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [watch], resources: [jobs.batch], in: namespace, when: [extraKinds=jobs]}
        - {verbs: [watch], resources: [replicasets.apps], in: namespace, when: [extraKinds=replicasets]}
        - {verbs: [list, watch], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
      fix-orphans:
        - {verbs: [list], resources: [notebooks.kubeflow.org, pods, statefulsets.apps, services, persistentvolumeclaims, deployments.apps, replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [watch], resources: [notebooks.kubeflow.org, deployments.apps, replicasets.apps, jobs.batch], in: namespace, toApply: true}
        - {verbs: [delete, patch, watch], resources: [pods, statefulsets.apps, services], in: namespace, toApply: true}
        - {verbs: [patch, watch], resources: [persistentvolumeclaims], in: namespace, toApply: true}
        - {verbs: [create], resources: [events], in: namespace, toApply: true}
        - {verbs: [list], resources: [configmaps], in: namespace, when: [extraKinds=configmaps]}
        - {verbs: [delete, patch, watch], resources: [configmaps], in: namespace, toApply: true, when: [extraKinds=configmaps]}
        - {verbs: [list], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch, watch], resources: [ingresses.networking.k8s.io], in: namespace, toApply: true, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch], resources: [jobs.batch], in: namespace, toApply: true, when: [extraKinds=jobs]}
        - {verbs: [delete, patch], resources: [replicasets.apps], in: namespace, toApply: true, when: [extraKinds=replicasets]}
        - {verbs: [list], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
        - {verbs: [delete, patch, watch], resources: [routes.route.openshift.io], in: namespace, toApply: true, when: [extraKinds=routes]}
      fix-scale-down:
        - {verbs: [get, list, patch, watch], resources: [nodes], clusterWide: true}
        - {verbs: [list, watch], resources: [pods, notebooks.kubeflow.org]}
        - {verbs: [create], resources: [events], namespace: default}
  agent-sandbox:
    protectNodes: false
    grants:
      exporter:
        - {verbs: [list, watch], resources: [sandboxes.agents.x-k8s.io, events]}
        - {verbs: [list, watch], resources: [pods, services, persistentvolumeclaims], in: namespace}
        - {verbs: [list, watch], resources: [nodes, persistentvolumes], clusterWide: true}
        - {verbs: [list], resources: [deployments.apps, statefulsets.apps, replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [list, watch], resources: [configmaps], in: namespace, when: [extraKinds=configmaps]}
        - {verbs: [list, watch], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [watch], resources: [jobs.batch], in: namespace, when: [extraKinds=jobs]}
        - {verbs: [watch], resources: [replicasets.apps], in: namespace, when: [extraKinds=replicasets]}
        - {verbs: [list, watch], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
        - {verbs: [watch], resources: [statefulsets.apps], in: namespace, when: [extraKinds=statefulsets]}
      fix-orphans:
        - {verbs: [list], resources: [sandboxes.agents.x-k8s.io, pods, services, persistentvolumeclaims, deployments.apps, statefulsets.apps, replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [watch], resources: [sandboxes.agents.x-k8s.io, deployments.apps, statefulsets.apps, replicasets.apps, jobs.batch], in: namespace, toApply: true}
        - {verbs: [delete, patch, watch], resources: [pods, services], in: namespace, toApply: true}
        - {verbs: [patch, watch], resources: [persistentvolumeclaims], in: namespace, toApply: true}
        - {verbs: [create], resources: [events], in: namespace, toApply: true}
        - {verbs: [list], resources: [configmaps], in: namespace, when: [extraKinds=configmaps]}
        - {verbs: [delete, patch, watch], resources: [configmaps], in: namespace, toApply: true, when: [extraKinds=configmaps]}
        - {verbs: [list], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch, watch], resources: [ingresses.networking.k8s.io], in: namespace, toApply: true, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch], resources: [jobs.batch], in: namespace, toApply: true, when: [extraKinds=jobs]}
        - {verbs: [delete, patch], resources: [replicasets.apps], in: namespace, toApply: true, when: [extraKinds=replicasets]}
        - {verbs: [list], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
        - {verbs: [delete, patch, watch], resources: [routes.route.openshift.io], in: namespace, toApply: true, when: [extraKinds=routes]}
        - {verbs: [delete, patch], resources: [statefulsets.apps], in: namespace, toApply: true, when: [extraKinds=statefulsets]}
      fix-scale-down:
        - {verbs: [get, list, patch, watch], resources: [nodes], clusterWide: true}
        - {verbs: [list, watch], resources: [pods, sandboxes.agents.x-k8s.io]}
        - {verbs: [create], resources: [events], namespace: default}
  che7:
    protectNodes: false
    grants:
      exporter:
        - {verbs: [list, watch], resources: [pods, deployments.apps, services, configmaps, persistentvolumeclaims], in: namespace}
        - {verbs: [list, watch], resources: [nodes, persistentvolumes, namespaces], clusterWide: true}
        - {verbs: [list, watch], resources: [events]}
        - {verbs: [list], resources: [statefulsets.apps, replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [list, watch], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [watch], resources: [jobs.batch], in: namespace, when: [extraKinds=jobs]}
        - {verbs: [watch], resources: [replicasets.apps], in: namespace, when: [extraKinds=replicasets]}
        - {verbs: [list, watch], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
        - {verbs: [watch], resources: [statefulsets.apps], in: namespace, when: [extraKinds=statefulsets]}
      fix-orphans:
        - {verbs: [list], resources: [pods, deployments.apps, services, configmaps, persistentvolumeclaims, statefulsets.apps, replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [list], resources: [namespaces], clusterWide: true}
        - {verbs: [delete, patch, watch], resources: [pods, deployments.apps, services, configmaps], in: namespace, toApply: true}
        - {verbs: [patch, watch], resources: [persistentvolumeclaims], in: namespace, toApply: true}
        - {verbs: [watch], resources: [statefulsets.apps, replicasets.apps, jobs.batch], in: namespace, toApply: true}
        - {verbs: [create], resources: [events], in: namespace, toApply: true}
        - {verbs: [list], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch, watch], resources: [ingresses.networking.k8s.io], in: namespace, toApply: true, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch], resources: [jobs.batch], in: namespace, toApply: true, when: [extraKinds=jobs]}
        - {verbs: [delete, patch], resources: [replicasets.apps], in: namespace, toApply: true, when: [extraKinds=replicasets]}
        - {verbs: [list], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
        - {verbs: [delete, patch, watch], resources: [routes.route.openshift.io], in: namespace, toApply: true, when: [extraKinds=routes]}
        - {verbs: [delete, patch], resources: [statefulsets.apps], in: namespace, toApply: true, when: [extraKinds=statefulsets]}
      fix-scale-down:
        - {verbs: [get, list, patch, watch], resources: [nodes], clusterWide: true}
        - {verbs: [list, watch], resources: [pods]}
        - {verbs: [create], resources: [events], namespace: default}
  coder:
    protectNodes: false
    grants:
      exporter:
        - {verbs: [list, watch], resources: [pods, deployments.apps, statefulsets.apps, services, persistentvolumeclaims], in: namespace}
        - {verbs: [list, watch], resources: [nodes, persistentvolumes], clusterWide: true}
        - {verbs: [list, watch], resources: [events]}
        - {verbs: [list], resources: [replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [list, watch], resources: [configmaps], in: namespace, when: [extraKinds=configmaps]}
        - {verbs: [list, watch], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [watch], resources: [jobs.batch], in: namespace, when: [extraKinds=jobs]}
        - {verbs: [watch], resources: [replicasets.apps], in: namespace, when: [extraKinds=replicasets]}
        - {verbs: [list, watch], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
      fix-orphans:
        - {verbs: [list], resources: [pods, deployments.apps, statefulsets.apps, services, persistentvolumeclaims, replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [delete, patch, watch], resources: [pods, deployments.apps, statefulsets.apps, services], in: namespace, toApply: true}
        - {verbs: [patch, watch], resources: [persistentvolumeclaims], in: namespace, toApply: true}
        - {verbs: [watch], resources: [replicasets.apps, jobs.batch], in: namespace, toApply: true}
        - {verbs: [create], resources: [events], in: namespace, toApply: true}
        - {verbs: [list], resources: [configmaps], in: namespace, when: [extraKinds=configmaps]}
        - {verbs: [delete, patch, watch], resources: [configmaps], in: namespace, toApply: true, when: [extraKinds=configmaps]}
        - {verbs: [list], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch, watch], resources: [ingresses.networking.k8s.io], in: namespace, toApply: true, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch], resources: [jobs.batch], in: namespace, toApply: true, when: [extraKinds=jobs]}
        - {verbs: [delete, patch], resources: [replicasets.apps], in: namespace, toApply: true, when: [extraKinds=replicasets]}
        - {verbs: [list], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
        - {verbs: [delete, patch, watch], resources: [routes.route.openshift.io], in: namespace, toApply: true, when: [extraKinds=routes]}
      fix-scale-down:
        - {verbs: [get, list, patch, watch], resources: [nodes], clusterWide: true}
        - {verbs: [list, watch], resources: [pods]}
        - {verbs: [create], resources: [events], namespace: default}
  jupyterhub:
    protectNodes: false
    grants:
      exporter:
        - {verbs: [list, watch], resources: [pods, persistentvolumeclaims], in: namespace}
        - {verbs: [list, watch], resources: [nodes, persistentvolumes], clusterWide: true}
        - {verbs: [list, watch], resources: [events]}
        - {verbs: [list], resources: [deployments.apps, statefulsets.apps, replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [list, watch], resources: [configmaps], in: namespace, when: [extraKinds=configmaps]}
        - {verbs: [list, watch], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [watch], resources: [jobs.batch], in: namespace, when: [extraKinds=jobs]}
        - {verbs: [watch], resources: [replicasets.apps], in: namespace, when: [extraKinds=replicasets]}
        - {verbs: [list, watch], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
        - {verbs: [watch], resources: [statefulsets.apps], in: namespace, when: [extraKinds=statefulsets]}
      fix-orphans:
        - {verbs: [list], resources: [pods, persistentvolumeclaims, deployments.apps, statefulsets.apps, replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [delete, patch, watch], resources: [pods], in: namespace, toApply: true}
        - {verbs: [patch, watch], resources: [persistentvolumeclaims], in: namespace, toApply: true}
        - {verbs: [watch], resources: [deployments.apps, statefulsets.apps, replicasets.apps, jobs.batch], in: namespace, toApply: true}
        - {verbs: [create], resources: [events], in: namespace, toApply: true}
        - {verbs: [list], resources: [configmaps], in: namespace, when: [extraKinds=configmaps]}
        - {verbs: [delete, patch, watch], resources: [configmaps], in: namespace, toApply: true, when: [extraKinds=configmaps]}
        - {verbs: [list], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch, watch], resources: [ingresses.networking.k8s.io], in: namespace, toApply: true, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch], resources: [jobs.batch], in: namespace, toApply: true, when: [extraKinds=jobs]}
        - {verbs: [delete, patch], resources: [replicasets.apps], in: namespace, toApply: true, when: [extraKinds=replicasets]}
        - {verbs: [list], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
        - {verbs: [delete, patch, watch], resources: [routes.route.openshift.io], in: namespace, toApply: true, when: [extraKinds=routes]}
        - {verbs: [delete, patch], resources: [statefulsets.apps], in: namespace, toApply: true, when: [extraKinds=statefulsets]}
      fix-scale-down:
        - {verbs: [get, list, patch, watch], resources: [nodes], clusterWide: true}
        - {verbs: [list, watch], resources: [pods]}
        - {verbs: [create], resources: [events], namespace: default}
  custom:
    protectNodes: false
    grants:
      exporter:
        - {verbs: [list, watch], resources: [pods, deployments.apps, statefulsets.apps, services, persistentvolumeclaims], in: namespace}
        - {verbs: [list, watch], resources: [nodes, persistentvolumes], clusterWide: true}
        - {verbs: [list, watch], resources: [events]}
        - {verbs: [list], resources: [replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [list, watch], resources: [owner.placeholder], when: [owner]}
        - {verbs: [list, watch], resources: [namespaces], clusterWide: true, when: [namespaceOwnerLabel]}
        - {verbs: [list, watch], resources: [configmaps], in: namespace, when: [extraKinds=configmaps]}
        - {verbs: [list, watch], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [watch], resources: [jobs.batch], in: namespace, when: [extraKinds=jobs]}
        - {verbs: [watch], resources: [replicasets.apps], in: namespace, when: [extraKinds=replicasets]}
        - {verbs: [list, watch], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
      fix-orphans:
        - {verbs: [list], resources: [pods, deployments.apps, statefulsets.apps, services, persistentvolumeclaims, replicasets.apps, jobs.batch], in: namespace}
        - {verbs: [delete, patch, watch], resources: [pods, deployments.apps, statefulsets.apps, services], in: namespace, toApply: true}
        - {verbs: [patch, watch], resources: [persistentvolumeclaims], in: namespace, toApply: true}
        - {verbs: [watch], resources: [replicasets.apps, jobs.batch], in: namespace, toApply: true}
        - {verbs: [create], resources: [events], in: namespace, toApply: true}
        - {verbs: [list], resources: [owner.placeholder], in: namespace, when: [owner]}
        - {verbs: [watch], resources: [owner.placeholder], in: namespace, toApply: true, when: [owner]}
        - {verbs: [list], resources: [namespaces], clusterWide: true, when: [namespaceOwnerLabel]}
        - {verbs: [list], resources: [configmaps], in: namespace, when: [extraKinds=configmaps]}
        - {verbs: [delete, patch, watch], resources: [configmaps], in: namespace, toApply: true, when: [extraKinds=configmaps]}
        - {verbs: [list], resources: [ingresses.networking.k8s.io], in: namespace, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch, watch], resources: [ingresses.networking.k8s.io], in: namespace, toApply: true, when: [extraKinds=ingresses]}
        - {verbs: [delete, patch], resources: [jobs.batch], in: namespace, toApply: true, when: [extraKinds=jobs]}
        - {verbs: [delete, patch], resources: [replicasets.apps], in: namespace, toApply: true, when: [extraKinds=replicasets]}
        - {verbs: [list], resources: [routes.route.openshift.io], in: namespace, when: [extraKinds=routes]}
        - {verbs: [delete, patch, watch], resources: [routes.route.openshift.io], in: namespace, toApply: true, when: [extraKinds=routes]}
      fix-scale-down:
        - {verbs: [get, list, patch, watch], resources: [nodes], clusterWide: true}
        - {verbs: [list, watch], resources: [pods]}
        - {verbs: [create], resources: [events], namespace: default}
        - {verbs: [list, watch], resources: [owner.placeholder], when: [owner]}
sections:
  workspaces:
    - {verbs: [list, watch], resources: [namespaces], clusterWide: true, when: [namespaceLabels]}
  sentinelDiscovery:
    - {verbs: [list, watch], resources: [pods, statefulsets.apps, deployments.apps], in: namespaces}
    - {verbs: [list, watch], resources: [namespaces], clusterWide: true, when: [namespaceLabels]}
  twemproxy:
    - {verbs: [list, watch], resources: [twemproxyconfigs.saas.3scale.net], when: [twemproxyConfig], in: namespace, named: [twemproxyConfig]}
    - {verbs: [list, watch], resources: [configmaps], when: [cluster], in: namespace, named: [configMap, twemproxyConfig]}
    - {verbs: [list, watch], resources: [pods], when: [twemproxyConfig, pods], in: namespace}
