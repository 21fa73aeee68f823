{{/* The chart follows the `bundle` settings that leave a rule's expression as it is. All others need `generate`. */}}

{{/* Takes the `bundle` section, and gives the keys in it that the chart cannot follow, separated by commas. */}}
{{- define "driftwatch.unappliedSettings" -}}
{{- $keys := omit . "runbookBaseUrl" "grafanaUrl" "labels" "annotations" "disabled" "alerts" | keys -}}
{{- $labelsByPath := dict "labels" .labels -}}
{{- range $alert, $own := .alerts -}}
  {{- range omit ($own | default dict) "severity" "for" "keepFiringFor" "labels" "annotations" | keys -}}
    {{- $keys = append $keys (printf "alerts.%s.%s" $alert .) -}}
  {{- end -}}
  {{- $_ := set $labelsByPath (printf "alerts.%s.labels" $alert) ($own).labels -}}
{{- end -}}
{{- /* A rule matches its own ALERTS series with driftwatch's by these two. */ -}}
{{- range $path, $labels := $labelsByPath -}}
  {{- range pick ($labels | default dict) "cluster" "job" | keys }}{{ $keys = append $keys (printf "%s.%s" $path .) }}{{ end -}}
{{- end -}}
{{- sortAlpha $keys | join ", " -}}
{{- end -}}

{{/* Takes the configuration, and gives the names of the labels that it puts on some subjects, as a list in JSON. */}}
{{- define "driftwatch.subjectLabels" -}}
{{- $names := (.workspaces).namespaceLabels | default dict | keys -}}
{{- range concat (values .) (.workspaces | default dict | values) -}}
  {{- range ternary . list (kindIs "slice" .) }}{{ $names = concat $names (.labels | default dict | keys) (.namespaceLabels | default dict | keys) }}{{ end -}}
{{- end -}}
{{- $names | uniq | sortAlpha | toJson -}}
{{- end -}}

{{/*
The built-in rules carry three of the subjects' labels. This gives a rule's `expr` that carries the `subjectLabels` too,
from the series of this `job`. The labels that are `reserved` are left alone.
*/}}
{{- define "driftwatch.carryLabels" -}}
{{- $expr := .expr -}}
{{- range without .subjectLabels "namespace" "region" "team" -}}
  {{- if not (has . $.reserved) -}}
    {{- $name := . -}}
    {{- $expr = replace "namespace, region, team" (print "namespace, region, team, " $name) $expr -}}
    {{- range list (printf "driftwatch_finding_note_info{%s}" $.job) (printf `driftwatch_labels{%s, workspace_namespace=""}` $.job) -}}
      {{- $expr = replace . (printf `label_replace(%s, %q, "$1", "label_%s", "(.*)")` . $name $name) $expr -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- $expr -}}
{{- end -}}

{{/*
Changes one alerting `rule` in place. Takes the `bundle` settings, the `reserved` labels, the release's `namespace`, the
exporter's `deployment` and the URL of the `runbooks`.
*/}}
{{- define "driftwatch.patchAlert" -}}
{{- $rule := .rule -}}
{{- $own := get (.bundle.alerts | default dict) $rule.alert | default dict -}}
{{- range $key, $field := dict "for" "for" "keepFiringFor" "keep_firing_for" -}}
  {{- with get $own $key }}{{ $_ := set $rule $field . }}{{ end -}}
{{- end -}}

{{- /* An AlertmanagerConfig routes only the alerts that carry its namespace. */ -}}
{{- $labels := $rule.labels | default dict -}}
{{- range $name, $value := merge dict ($own.labels | default dict) (.bundle.labels | default dict) (dict "namespace" .namespace) -}}
  {{- $text := ternary $value (toJson $value) (kindIs "string" $value) -}}
  {{- /* Always a default: a rule whose labels change loses its alerts' state. The user's text stays text. */ -}}
  {{- if not (has $name $.reserved) -}}
    {{- $text = printf "{{ or $labels.%s %q }}" $name $text -}}
  {{- else if contains "{{" $text -}}
    {{- $text = printf "{{ %q }}" $text -}}
  {{- end -}}
  {{- if not (get $labels $name) }}{{ $_ := set $labels $name $text }}{{ end -}}
{{- end -}}
{{- with $own.severity }}{{ $_ := set $labels "severity" . }}{{ end -}}
{{- $_ := set $rule "labels" $labels -}}

{{- $annotations := $rule.annotations | default dict -}}
{{- if and .runbooks (hasPrefix "runbooks/" (get $annotations "runbook_url")) -}}
  {{- $_ := set $annotations "runbook_url" (print .runbooks (base $annotations.runbook_url)) -}}
{{- end -}}
{{- if and .bundle.grafanaUrl (hasPrefix "d/" (get $annotations "dashboard_url")) -}}
  {{- $_ := set $annotations "dashboard_url" (printf "%s/%s" (trimSuffix "/" .bundle.grafanaUrl) $annotations.dashboard_url) -}}
{{- end -}}
{{- $inPod := printf "kubectl -n %s exec deploy/%s -- " .namespace .deployment -}}
{{- with $annotations.command -}}
  {{- $command := ternary (print $inPod .) (replace `"driftwatch ` (print `"` $inPod "driftwatch ") .) (hasPrefix "driftwatch " .) -}}
  {{- $_ := set $annotations "command" $command -}}
{{- end -}}
{{- range list .bundle.annotations $own.annotations -}}
  {{- range $name, $text := . }}{{ $_ := set $annotations $name (toString $text) }}{{ end -}}
{{- end -}}
{{- $_ := set $rule "annotations" $annotations -}}
{{- end -}}
