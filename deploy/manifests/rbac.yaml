# Rendered from the Helm chart by `npm run generate`. Make your changes in an overlay.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: driftwatch
  namespace: driftwatch
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: driftwatch:driftwatch
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
rules:
  - apiGroups:
      - agents.x-k8s.io
    resources:
      - sandboxes
    verbs:
      - list
      - watch
  - apiGroups:
      - apps
    resources:
      - deployments
      - statefulsets
    verbs:
      - list
      - watch
  - apiGroups:
      - apps
    resources:
      - replicasets
    verbs:
      - list
  - apiGroups:
      - batch
    resources:
      - jobs
    verbs:
      - list
      - watch
  - apiGroups:
      - controller.devfile.io
    resources:
      - devworkspaceroutings
    verbs:
      - list
  - apiGroups:
      - kubeflow.org
    resources:
      - notebooks
    verbs:
      - list
      - watch
  - apiGroups:
      - workspace.devfile.io
    resources:
      - devworkspaces
    verbs:
      - list
      - watch
  - apiGroups:
      - workspace.gitpod.io
    resources:
      - workspaces
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - configmaps
      - events
      - namespaces
      - nodes
      - persistentvolumeclaims
      - persistentvolumes
      - pods
      - services
    verbs:
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: driftwatch:driftwatch
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: driftwatch:driftwatch
subjects:
  - kind: ServiceAccount
    name: driftwatch
    namespace: driftwatch
