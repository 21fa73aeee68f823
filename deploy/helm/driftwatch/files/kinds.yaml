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
    protectNodes: false
  gitpod:
    objects:
      - pods
    records:
      - workspaces.workspace.gitpod.io
    protectNodes: true
  che7:
    objects:
      - pods
      - deployments.apps
      - services
      - configmaps
      - persistentvolumeclaims
    records: []
    protectNodes: false
  coder:
    objects:
      - pods
      - deployments.apps
      - statefulsets.apps
      - services
      - persistentvolumeclaims
    records: []
    protectNodes: false
  custom:
    objects:
      - pods
      - deployments.apps
      - statefulsets.apps
      - services
      - persistentvolumeclaims
    records: []
    protectNodes: false
extraKinds:
  configmaps: configmaps
  ingresses: ingresses.networking.k8s.io
  jobs: jobs.batch
  replicasets: replicasets.apps
  routes: routes.route.openshift.io
  statefulsets: statefulsets.apps
