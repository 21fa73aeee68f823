{{/* What installs, but is probably not what the user wants. One warning to a line. */}}
{{- define "driftwatch.warnings" -}}
{{- $mounted := include "driftwatch.mountedFiles" . | fromJsonArray }}
{{- $config := dict "key" "config" "value" (include "driftwatch.configText" . | fromYaml) }}
{{- range $file := concat (include "driftwatch.namedFiles" $config | fromJsonArray) (include "driftwatch.namedFiles" (dict "key" "webConfig" "value" .Values.webConfig) | fromJsonArray) }}
  {{- $isMounted := false }}
  {{- range $mounted }}
    {{- $mayBe := and (hasSuffix "*" .path) (hasPrefix (trimSuffix "*" .path) $file.path) }}
    {{- /* The key of a Secret holds no slash. */}}
    {{- if or (eq .path $file.path) (and $mayBe (or (eq .from "a volume") (eq (dir .path) (dir $file.path)))) }}{{ $isMounted = true }}{{ end }}
  {{- end }}
  {{- if not $isMounted }}
{{ $file.key }} names the file {{ quote $file.path }}, which no Secret provides. Add it to existingSecrets, externalSecret or extraFiles.
  {{- end }}
{{- end }}

{{- $origins := dict }}
{{- range $mounted }}
  {{- if and (hasKey $origins .path) (not (hasSuffix "*" .path)) }}
The file {{ quote .path }} comes from both {{ get $origins .path }} and {{ .from }}, and one hides the other. Give a Secret a folder in existingSecrets.
  {{- end }}
  {{- $_ := set $origins .path .from }}
{{- end }}

{{- if and .Values.prometheusRule.enabled (not .Values.prometheusRule.rules) (not (include "driftwatch.runbooksUrl" .)) }}
Each runbook_url is a relative path, which a pager cannot open. Set ingress.host, route.host or config.bundle.runbookBaseUrl.
{{- end }}

{{- if or (.Values.ingress).enabled (.Values.route).enabled }}
  {{- if not (.Values.webConfig).basic_auth_users }}
The status page shows the names of workspaces, users and servers to whoever reaches it. Set webConfig.basic_auth_users, unless something in front of it asks for a login.
  {{- end }}
  {{- if and .Values.networkPolicy.enabled (kindIs "slice" .Values.networkPolicy.from) (le (len .Values.networkPolicy.from) 1) }}
networkPolicy.from must admit the ingress controller or router as well as Prometheus.
  {{- end }}
{{- end }}

{{- with .Values.dashboards.grafanaOperator }}
  {{- if .enabled }}
A GrafanaDashboard's instanceSelector cannot be changed later{{ if not .instanceSelector }}, and this one selects every Grafana{{ end }}. To change it, upgrade once with dashboards.grafanaOperator.enabled=false.
  {{- end }}
{{- end }}
{{- end -}}
