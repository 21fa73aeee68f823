{{/* What the configuration watches, as lists in YAML. */}}

{{/* Each cluster: its `name`, its `namespaces` (* for all), and whether it is read with the pod's `own` account. */}}
{{- define "driftwatch.clusters" -}}
{{- $config := include "driftwatch.configText" . | fromYaml -}}
{{- range ($config.workspaces).clusters | default (list (dict "name" "default")) }}
- name: {{ quote .name }}
  namespaces: {{ .namespaces | default (list "*") | toStrings | toJson }}
  own: {{ not (or .kubeconfig .context .file) }}
{{- end }}
{{- end -}}

{{/*
Each platform in each `cluster`: the kinds of `objects` that carry an id, the kind of its `records` if they are in the
cluster, the kinds `surveyed` before a deletion, and whether it has `protectNodes`.
Takes optional `clusters`, the names to keep to.
*/}}
{{- define "driftwatch.platforms" -}}
{{- $config := include "driftwatch.configText" .root | fromYaml -}}
{{- $kinds := .root.Files.Get "files/kinds.yaml" | fromYaml -}}
{{- $found := list -}}
{{- range $cluster := include "driftwatch.clusters" .root | fromYamlArray -}}
  {{- $only := list $cluster.name -}}
  {{- range $platform := ($config.workspaces).platforms | default $kinds.discovered -}}
    {{- $traits := get $kinds.platforms (toString $platform.type) -}}
    {{- if not $traits -}}
      {{- fail (printf "config: no platform of type %q; the types are: %s" (toString $platform.type) (keys $kinds.platforms | sortAlpha | join ", ")) -}}
    {{- end -}}
    {{- $entry := set (deepCopy $traits) "cluster" $cluster -}}
    {{- range $platform.extraKinds -}}
      {{- $_ := set $entry "objects" (append $entry.objects (get $kinds.extraKinds .) | compact) -}}
    {{- end -}}
    {{- with $platform.owner -}}
      {{- if eq (toString .plural) "secrets" }}{{ fail "config: driftwatch never reads Secrets" }}{{ end -}}
      {{- $_ := set $entry "records" (list (prepend (splitList "/" .apiVersion | initial) .plural | join ".")) -}}
    {{- end -}}
    {{- if not (kindIs "invalid" $platform.protectNodes) -}}
      {{- $_ := set $entry "protectNodes" (has (toString $platform.protectNodes | lower) (list "true" "yes" "on")) -}}
    {{- end -}}
    {{- if and (has $cluster.name ($platform.clusters | default $only | toStrings)) (has $cluster.name ($.clusters | default $only)) -}}
      {{- $found = append $found $entry -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- ternary $found list (hasKey $config "workspaces") | toYaml -}}
{{- end -}}

{{/* Those of them whose nodes `fix scale-down` looks after. */}}
{{- define "driftwatch.protectedPlatforms" -}}
{{- $found := list -}}
{{- range include "driftwatch.platforms" (dict "root" . "clusters" .Values.fix.scaleDown.clusters) | fromYamlArray -}}
  {{- if and .protectNodes (has "*" .cluster.namespaces) }}{{ $found = append $found . }}{{ end -}}
{{- end -}}
{{- toYaml $found -}}
{{- end -}}
