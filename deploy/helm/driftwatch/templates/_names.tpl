{{/*
Most templates take a dict of `root`, the chart's context, and `component`: exporter, fix-orphans or fix-scale-down.
*/}}

{{/* At most 40 characters, which leaves room for a suffix within a CronJob's 52. */}}
{{- define "driftwatch.fullname" -}}
{{- $name := ternary .Release.Name (printf "%s-driftwatch" .Release.Name) (contains "driftwatch" .Release.Name) -}}
{{- $name = .Values.fullnameOverride | default $name | replace "." "-" -}}
{{- if gt (len $name) 40 -}}
{{- printf "%s-%s" (trunc 31 $name | trimSuffix "-") (sha256sum $name | trunc 8) -}}
{{- else -}}
{{- $name -}}
{{- end -}}
{{- end -}}

{{- define "driftwatch.suffix" -}}
{{- if ne .component "exporter" }}-{{ .component }}{{ end -}}
{{- end -}}

{{- define "driftwatch.name" -}}
{{- include "driftwatch.fullname" .root }}{{ include "driftwatch.suffix" . -}}
{{- end -}}

{{/* The dashboards find a job by the word driftwatch in it. */}}
{{- define "driftwatch.job" -}}
{{- $job := printf "%s/%s" .root.Release.Namespace (include "driftwatch.fullname" .root) -}}
{{- if not (contains "driftwatch" $job) }}{{ $job = printf "%s-driftwatch" $job }}{{ end -}}
{{- .root.Values.prometheusJob | default $job }}{{ include "driftwatch.suffix" . -}}
{{- end -}}

{{/* The components that listen on a port, separated by spaces. */}}
{{- define "driftwatch.servers" -}}
exporter{{ if .Values.fix.scaleDown.enabled }} fix-scale-down{{ end }}
{{- end -}}

{{/* A component's own values. */}}
{{- define "driftwatch.settings" -}}
{{- $values := .root.Values -}}
{{- $exporter := pick $values "serviceAccount" "resources" -}}
{{- get (dict "exporter" $exporter "fix-orphans" $values.fix.orphans "fix-scale-down" $values.fix.scaleDown) .component | toYaml -}}
{{- end -}}

{{- define "driftwatch.serviceAccountName" -}}
{{- (include "driftwatch.settings" . | fromYaml).serviceAccount.name | default (include "driftwatch.name" .) -}}
{{- end -}}

{{- define "driftwatch.selectorLabels" -}}
app.kubernetes.io/name: driftwatch
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/component: {{ .component }}
{{- end -}}

{{/* Takes optional `labels`. Nothing overrides the labels that selectors rely on. */}}
{{- define "driftwatch.labels" -}}
{{- $chart := .root.Chart -}}
{{- $standard := dict
  "app.kubernetes.io/version" $chart.AppVersion
  "app.kubernetes.io/managed-by" .root.Release.Service
  "helm.sh/chart" (printf "%s-%s" $chart.Name $chart.Version | replace "+" "_") -}}
{{- $selector := include "driftwatch.selectorLabels" . | fromYaml -}}
{{- mergeOverwrite $standard (.root.Values.commonLabels | default dict) (.labels | default dict) $selector | toYaml -}}
{{- end -}}

{{/* Takes optional `name`, `namespace`, `labels` and `annotations`; `clusterScoped` leaves the namespace out. */}}
{{- define "driftwatch.metadata" -}}
metadata:
  name: {{ .name | default (include "driftwatch.name" .) | quote }}
  {{- if not .clusterScoped }}
  namespace: {{ .namespace | default .root.Release.Namespace | quote }}
  {{- end }}
  labels: {{- include "driftwatch.labels" . | nindent 4 }}
  {{- with .annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end -}}
