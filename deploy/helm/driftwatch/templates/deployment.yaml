{{- $self := dict "root" . "component" "exporter" }}
{{- $selector := dict "matchLabels" (include "driftwatch.selectorLabels" $self | fromYaml) }}
{{- $apart := list }}
{{- range $topology, $weight := dict "kubernetes.io/hostname" 100 "topology.kubernetes.io/zone" 50 }}
{{- $apart = append $apart (dict "weight" $weight "podAffinityTerm" (dict "topologyKey" $topology "labelSelector" $selector)) }}
{{- end }}
{{- $affinity := deepCopy (.Values.affinity | default dict) }}
{{- if not (hasKey $affinity "podAntiAffinity") }}
{{- $_ := set $affinity "podAntiAffinity" (dict "preferredDuringSchedulingIgnoredDuringExecution" $apart) }}
{{- end }}
{{- $spec := dict "affinity" $affinity "topologySpreadConstraints" .Values.topologySpreadConstraints }}
apiVersion: apps/v1
kind: Deployment
{{ include "driftwatch.metadata" $self }}
spec:
  replicas: {{ .Values.replicaCount }}
  minReadySeconds: {{ .Values.minReadySeconds }}
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector: {{- toYaml $selector | nindent 4 }}
  template:
    {{- include "driftwatch.pod" (dict "root" . "component" "exporter" "args" (prepend (.Values.extraArgs | default list) "serve") "spec" $spec) | nindent 4 }}
