{{/* What the configuration watches, as lists in YAML. */}}

{{/* Each cluster: its `name`, its `namespaces` (* for all), whether it has `workspaces`, and whether it is read with the pod's `own` account. */}}
{{- define "driftwatch.clusters" -}}
{{- $config := include "driftwatch.configText" . | fromYaml -}}
{{- $implicit := list (dict "name" "default") -}}
{{- range $config.clusters }}{{ if eq (toString .name) "default" }}{{ $implicit = list }}{{ end }}{{ end -}}
{{- $ofWorkspaces := ($config.workspaces).clusters | default $implicit -}}
{{- range concat $ofWorkspaces ($config.clusters | default list) }}
- name: {{ quote .name }}
  namespaces: {{ .namespaces | default (list "*") | toStrings | toJson }}
  workspaces: {{ has . $ofWorkspaces }}
  own: {{ not (or .kubeconfig .context .file) }}
{{- end }}
{{- end -}}

{{/* What a component looks after. Each is an `entry` of the configuration, in a `cluster`, with its `grants`. */}}
{{- define "driftwatch.subjects" -}}
{{- $config := include "driftwatch.configText" .root | fromYaml -}}
{{- $table := .root.Files.Get "files/grants.yaml" | fromYaml -}}
{{- $chosen := (include "driftwatch.settings" . | fromYaml).clusters -}}
{{- $platforms := ternary (($config.workspaces).platforms | default (get $table.discovered .component)) list (hasKey $config "workspaces") -}}
{{- $found := list -}}
{{- range $cluster := include "driftwatch.clusters" .root | fromYamlArray -}}
  {{- $only := list $cluster.name -}}
  {{- range $entry := ternary $platforms list $cluster.workspaces -}}
    {{- $platform := get $table.platforms (toString $entry.type) -}}
    {{- if not $platform -}}
      {{- fail (printf "config: no platform of type %q; the types are: %s" (toString $entry.type) (keys $table.platforms | sortAlpha | join ", ")) -}}
    {{- end -}}
    {{- $here := and (has $cluster.name ($entry.clusters | default $only | toStrings)) (has $cluster.name ($chosen | default $only)) -}}
    {{- if eq $.component "fix-scale-down" -}}
      {{- $protects := ternary $platform.protectNodes $entry.protectNodes (kindIs "invalid" $entry.protectNodes) -}}
      {{- $here = and $here (has "*" $cluster.namespaces) (has (toString $protects | lower) (list "true" "yes" "on")) -}}
    {{- end -}}
    {{- if $here -}}
      {{- $found = append $found (dict "entry" $entry "cluster" $cluster "grants" (get $platform.grants $.component)) -}}
    {{- end -}}
  {{- end -}}

  {{- range $section, $grants := ternary $table.sections dict (eq $.component "exporter") -}}
    {{- /* A list has an entry for each thing in one cluster. A map, such as workspaces, is one entry for all clusters. */ -}}
    {{- $value := get $config $section | default list -}}
    {{- range $entry := ternary $value (list $value) (kindIs "slice" $value) -}}
      {{- if or (and (kindIs "map" $value) $cluster.workspaces) (and (kindIs "slice" $value) (eq ($entry.cluster | default "default" | toString) $cluster.name)) -}}
        {{- $found = append $found (dict "entry" $entry "cluster" $cluster "grants" $grants) -}}
      {{- end -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- toYaml $found -}}
{{- end -}}
