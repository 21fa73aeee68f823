{{- with .Values.webConfig }}
apiVersion: v1
kind: Secret
{{ include "driftwatch.metadata" (dict "root" $ "component" "exporter" "name" (printf "%s-web" (include "driftwatch.fullname" $))) }}
data:
  web-config.yaml: {{ toYaml . | b64enc }}
{{- end }}
