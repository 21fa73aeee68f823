# Rendered from the Helm chart by `npm run generate`. Make your changes in an overlay.
apiVersion: v1
kind: Namespace
metadata:
  name: driftwatch
  labels:
    pod-security.kubernetes.io/enforce: restricted
