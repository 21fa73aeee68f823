# Rendered from the Helm chart by `npm run generate`. Make your changes in an overlay.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: driftwatch
  namespace: driftwatch
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: driftwatch
      app.kubernetes.io/instance: driftwatch
      app.kubernetes.io/component: exporter
