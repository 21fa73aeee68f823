# Rendered from the Helm chart by `npm run generate`. Make your changes in an overlay.
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: driftwatch
  namespace: driftwatch
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: driftwatch
      app.kubernetes.io/instance: driftwatch
      app.kubernetes.io/component: exporter
  endpoints:
    - interval: 15s
      port: metrics
      relabelings:
        - action: replace
          replacement: driftwatch/driftwatch
          targetLabel: job
      scheme: http
