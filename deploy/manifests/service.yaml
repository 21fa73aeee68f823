# Rendered from the Helm chart by `npm run generate`. Make your changes in an overlay.
apiVersion: v1
kind: Service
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
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/component: exporter
  ports:
    - name: metrics
      port: 10180
      targetPort: metrics
