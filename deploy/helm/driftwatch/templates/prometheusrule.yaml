{{- /* Rules are read as data and never as a template, so their own braces reach Prometheus as they are. */}}
{{- with .Values.prometheusRule }}
{{- if .enabled }}
{{- $self := dict "root" $ "component" "exporter" "namespace" .namespace "labels" .labels "annotations" .annotations }}
{{- $config := include "driftwatch.configText" $ | fromYaml }}
{{- $bundle := $config.bundle | default dict }}
{{- $unapplied := include "driftwatch.unappliedSettings" $bundle }}
{{- if and $unapplied (not .rules) }}
{{- fail (printf "the built-in rules do not follow config.bundle (%s); run `driftwatch generate --config.file FILE --out DIR` and add --set-file prometheusRule.rules=DIR/alerts/driftwatch.rules.yaml" $unapplied) }}
{{- end }}

{{- $files := dict "prometheusRule.rules" (.rules | default ($.Files.Get "files/alerts/driftwatch.rules.yaml")) }}
{{- if .compat.enabled }}
{{- if and (or $bundle.selector $bundle.keepLabels) (not .compat.rules) }}
{{- fail "the built-in compat rules do not follow config.bundle (selector, keepLabels); add --set-file prometheusRule.compat.rules=DIR/alerts/compat.rules.yaml" }}
{{- end }}
{{- $_ := set $files "prometheusRule.compat.rules" (.compat.rules | default ($.Files.Get "files/alerts/compat.rules.yaml")) }}
{{- end }}

{{- /* Rules that the user generated have their settings already. */}}
{{- $isBuiltIn := empty .rules }}
{{- $settings := ternary $bundle (pick $bundle "grafanaUrl") $isBuiltIn }}
{{- $patch := dict "bundle" $settings "namespace" $.Release.Namespace "runbooks" (include "driftwatch.runbooksUrl" $) }}
{{- $_ := set $patch "subjectLabels" (include "driftwatch.subjectLabels" $config | fromJsonArray) }}
{{- $_ := set $patch "deployment" (include "driftwatch.name" $self) }}
{{- $ownJob := printf "job=%q" (include "driftwatch.job" $self) }}
{{- $_ := set $patch "job" $ownJob }}
{{- $_ := set $patch "reserved" ($.Files.Get "files/reserved-labels.json" | fromJsonArray) }}
{{- $version := semver $.Chart.AppVersion }}
{{- $header := printf "# Generated for driftwatch %d.%d." $version.Major $version.Minor }}
{{- $groups := list }}
{{- range $key, $text := $files }}
  {{- $file := fromYaml $text }}
  {{- if not (kindIs "slice" $file.groups) }}
    {{- fail (printf "%s is not the text of a rule file (%s); give it with --set-file" $key ($file.Error | default "it has no groups")) }}
  {{- end }}
  {{- if not (contains $header $text) }}
    {{- fail (printf "%s was not generated for driftwatch %s, and may miss every fault; run `driftwatch generate` of that version again" $key $.Chart.AppVersion) }}
  {{- end }}
  {{- range $group := $file.groups }}
    {{- $rules := list }}
    {{- range $rule := $group.rules }}
      {{- /* The default selector fits every release. */}}
      {{- $_ := set $rule "expr" (toString $rule.expr | replace `job=~".*driftwatch.*"` $ownJob) }}
      {{- if $isBuiltIn }}
        {{- $_ := set $rule "expr" (include "driftwatch.carryLabels" (set $patch "expr" $rule.expr)) }}
      {{- end }}
      {{- if $rule.alert }}
        {{- include "driftwatch.patchAlert" (set $patch "rule" $rule) }}
      {{- end }}
      {{- if not (has $rule.alert ($settings.disabled | default list)) }}{{ $rules = append $rules $rule }}{{ end }}
    {{- end }}
    {{- $groups = append $groups (set $group "rules" $rules) }}
  {{- end }}
{{- end }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "driftwatch.metadata" $self }}
spec:
  groups: {{- toYaml $groups | nindent 4 }}
{{- end }}
{{- end }}
