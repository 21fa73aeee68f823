# Written by `npm run generate`. The chart works out its roles from this.
discovered:
  - type: devworkspace
  - type: gitpod
platforms:
  devworkspace:
    objects:
      - pods
      - deployments.apps
      - jobs.batch
      - services
      - configmaps
      - persistentvolumeclaims
    records:
      - devworkspaces.workspace.devfile.io
    surveyed:
      - devworkspaces.workspace.devfile.io
      - pods
      - deployments.apps
      - jobs.batch
      - services
      - configmaps
      - persistentvolumeclaims
      - statefulsets.apps
      - replicasets.apps
    protectNodes: false
  gitpod:
    objects:
      - pods
    records:
      - workspaces.workspace.gitpod.io
    surveyed:
      - workspaces.workspace.gitpod.io
      - pods
      - persistentvolumeclaims
      - deployments.apps
      - statefulsets.apps
      - replicasets.apps
      - jobs.batch
    protectNodes: true
  che7:
    objects:
      - pods
      - deployments.apps
      - services
      - configmaps
      - persistentvolumeclaims
    records: []
    surveyed:
      - pods
      - deployments.apps
      - services
      - configmaps
      - persistentvolumeclaims
      - statefulsets.apps
      - replicasets.apps
      - jobs.batch
    protectNodes: false
  coder:
    objects:
      - pods
      - deployments.apps
      - statefulsets.apps
      - services
      - persistentvolumeclaims
    records: []
    surveyed:
      - pods
      - deployments.apps
      - statefulsets.apps
      - services
      - persistentvolumeclaims
      - replicasets.apps
      - jobs.batch
    protectNodes: false
  custom:
    objects:
      - pods
      - deployments.apps
      - statefulsets.apps
      - services
      - persistentvolumeclaims
    records: []
    surveyed:
      - pods
      - deployments.apps
      - statefulsets.apps
      - services
      - persistentvolumeclaims
      - replicasets.apps
      - jobs.batch
    protectNodes: false
extraKinds:
  configmaps: configmaps
  ingresses: ingresses.networking.k8s.io
  jobs: jobs.batch
  replicasets: replicasets.apps
  routes: routes.route.openshift.io
  statefulsets: statefulsets.apps
