# Rendered from the Helm chart by `npm run generate`. Make your changes in an overlay.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - dashboards.yaml
  - prometheusrule.yaml
  - servicemonitor.yaml
