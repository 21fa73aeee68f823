# Rendered from the Helm chart by `npm run generate`. Make your changes in an overlay.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - networkpolicy.yaml
  - poddisruptionbudget.yaml
  - rbac.yaml
  - service.yaml
  - deployment.yaml
configMapGenerator:
  - name: driftwatch
    namespace: driftwatch
    files:
      - driftwatch.yaml
