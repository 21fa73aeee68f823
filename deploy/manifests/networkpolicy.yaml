# Rendered from the Helm chart by `npm run generate`. Make your changes in an overlay.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: driftwatch
  namespace: driftwatch
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: driftwatch
      app.kubernetes.io/name: driftwatch
  policyTypes:
    - Ingress
  ingress:
    - from:
        - namespaceSelector:
            matchExpressions:
              - key: app.kubernetes.io/component
                operator: NotIn
                values:
                  - workspaces-namespace
              - key: app.kubernetes.io/part-of
                operator: NotIn
                values:
                  - kubeflow-profile
          podSelector:
            matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values:
                  - prometheus
                  - prometheus-agent
                  - vmagent
                  - victoria-metrics-agent
                  - alloy
                  - alloy-metrics
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: test
              app.kubernetes.io/instance: driftwatch
              app.kubernetes.io/name: driftwatch
      ports:
        - port: 10180
