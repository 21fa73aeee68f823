{{- if .Values.podDisruptionBudget.enabled }}
{{- $self := dict "root" . "component" "exporter" }}
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "driftwatch.metadata" $self }}
spec:
  maxUnavailable: {{ .Values.podDisruptionBudget.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "driftwatch.selectorLabels" $self | nindent 6 }}
{{- end }}
