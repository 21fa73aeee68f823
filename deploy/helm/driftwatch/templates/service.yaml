{{- range $component := include "driftwatch.servers" . | splitList " " }}
{{- $self := dict "root" $ "component" $component "annotations" $.Values.service.annotations }}
---
apiVersion: v1
kind: Service
{{ include "driftwatch.metadata" $self }}
spec:
  selector: {{- include "driftwatch.selectorLabels" $self | nindent 4 }}
  ports:
    - name: metrics
      port: {{ $.Values.service.port }}
      targetPort: metrics
{{- end }}
