{{- /* Rules are read as data and never as a template, so their own braces reach Prometheus as they are. */}}
{{- with .Values.prometheusRule }}
{{- if .enabled }}
{{- $self := dict "root" $ "component" "exporter" "labels" .labels }}
{{- $bundle := (include "driftwatch.configText" $ | fromYaml).bundle | default dict }}
{{- $unapplied := omit $bundle "runbookBaseUrl" }}
{{- if and $unapplied (not .rules) }}
{{- fail (printf "the built-in rules do not follow config.bundle (%s); run `driftwatch generate --config.file FILE --out DIR` and add --set-file prometheusRule.rules=DIR/alerts/driftwatch.rules.yaml" (keys $unapplied | sortAlpha | join ", ")) }}
{{- end }}

{{- $files := dict "prometheusRule.rules" (.rules | default ($.Files.Get "files/alerts/driftwatch.rules.yaml")) }}
{{- if .compat.enabled }}
{{- if and (or $bundle.selector $bundle.keepLabels) (not .compat.rules) }}
{{- fail "the built-in compat rules do not follow config.bundle (selector, keepLabels); add --set-file prometheusRule.compat.rules=DIR/alerts/compat.rules.yaml" }}
{{- end }}
{{- $_ := set $files "prometheusRule.compat.rules" (.compat.rules | default ($.Files.Get "files/alerts/compat.rules.yaml")) }}
{{- end }}

{{- $groups := list }}
{{- range $key, $text := $files }}
{{- $file := fromYaml $text }}
{{- if not (kindIs "slice" $file.groups) }}
{{- fail (printf "%s is not the text of a rule file (%s); give it with --set-file" $key ($file.Error | default "it has no groups")) }}
{{- end }}
{{- $groups = concat $groups $file.groups }}
{{- end }}

{{- $ownJob := printf "job=%q" (include "driftwatch.job" $self) }}
{{- range $group := $groups }}
{{- range $rule := $group.rules }}
{{- /* The default selector fits every release. */}}
{{- $_ := set $rule "expr" (toString $rule.expr | replace `job=~".*driftwatch.*"` $ownJob) }}
{{- if $rule.alert }}
{{- /* An AlertmanagerConfig routes only the alerts that carry its namespace. */}}
{{- $_ := set $rule "labels" (merge ($rule.labels | default dict) (dict "namespace" $.Release.Namespace)) }}
{{- $runbook := dig "annotations" "runbook_url" "" $rule }}
{{- if and $bundle.runbookBaseUrl (hasPrefix "runbooks/" $runbook) }}
{{- $_ := set $rule.annotations "runbook_url" (printf "%s/%s" (trimSuffix "/" $bundle.runbookBaseUrl) (base $runbook)) }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "driftwatch.metadata" $self }}
spec:
  groups: {{- toYaml $groups | nindent 4 }}
{{- end }}
{{- end }}
