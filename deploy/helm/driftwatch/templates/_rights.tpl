{{/*
A component's rights in this cluster, worked out from the configuration. The result is YAML:
  NAMESPACE, or * for all: { "GROUP|VERBS|NAME": [RESOURCE, …] }
*/}}
{{- define "driftwatch.rights" -}}
{{- $rights := dict -}}
{{- range $grant := include (printf "driftwatch.grants.%s" .component) .root | fromYamlArray -}}
  {{- range $namespace := $grant.in -}}
    {{- $rules := get $rights $namespace | default dict -}}
    {{- range $resource := $grant.resources -}}
      {{- $parts := splitList "." $resource -}}
      {{- $key := printf "%s|%s|%s" (rest $parts | join ".") (join "," $grant.verbs) ($grant.name | default "") -}}
      {{- $_ := set $rules $key (append (get $rules $key | default list) (first $parts) | uniq | sortAlpha) -}}
    {{- end -}}
    {{- $_ := set $rights $namespace $rules -}}
  {{- end -}}
{{- end -}}
{{- toYaml $rights -}}
{{- end -}}

{{/*
Each of these lists grants: `verbs` on `resources` (written as pods or deployments.apps) `in` some namespaces. With a
`name`, a grant is for that one object.
*/}}

{{- define "driftwatch.grants.exporter" -}}
{{- range include "driftwatch.platforms" (dict "root" .) | fromYamlArray }}
{{- if .cluster.own }}
- verbs: [list, watch]
  resources: {{ concat .objects .records (list "events") | toJson }}
  in: {{ toJson .cluster.namespaces }}
{{- if has "*" .cluster.namespaces }}
- { verbs: [list, watch], resources: [nodes], in: ['*'] }
{{- end }}
{{- end }}
{{- end }}

{{- range $cluster := include "driftwatch.clusters" . | fromYamlArray }}
{{- range (include "driftwatch.configText" $ | fromYaml).twemproxy }}
{{- if and $cluster.own .namespace (eq (toString .cluster) $cluster.name) }}
{{- $in := list (toString .namespace) | toJson }}
- { verbs: [list, watch], resources: [configmaps], name: {{ .configMap | default .twemproxyConfig | quote }}, in: {{ $in }} }
{{- if .twemproxyConfig }}
- { verbs: [list, watch], resources: [twemproxyconfigs.saas.3scale.net], name: {{ quote .twemproxyConfig }}, in: {{ $in }} }
{{- end }}
{{- if or .twemproxyConfig .pods }}
- { verbs: [list, watch], resources: [pods], in: {{ $in }} }
{{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- end -}}

{{- define "driftwatch.grants.fix-orphans" -}}
{{- $fix := .Values.fix.orphans }}
{{- range include "driftwatch.platforms" (dict "root" . "clusters" $fix.clusters) | fromYamlArray }}
{{- if .cluster.own }}
{{- $read := .cluster.namespaces }}
- { verbs: [list], resources: {{ concat .objects .records .surveyed | toJson }}, in: {{ toJson $read }} }
{{- if $fix.apply }}
{{- $written := list }}
{{- range $fix.namespaces | default $read }}
{{- if or (has "*" $read) (has . $read) }}{{ $written = append $written . }}{{ end }}
{{- end }}
- { verbs: [patch], resources: {{ toJson .objects }}, in: {{ toJson $written }} }
- { verbs: [delete], resources: {{ without .objects "persistentvolumeclaims" | toJson }}, in: {{ toJson $written }} }
- { verbs: [create], resources: [events], in: {{ toJson $written }} }
{{- end }}
{{- end }}
{{- end }}
{{- end -}}

{{- define "driftwatch.grants.fix-scale-down" -}}
{{- range include "driftwatch.protectedPlatforms" . | fromYamlArray }}
{{- if .cluster.own }}
- { verbs: [list, watch], resources: {{ append .records "pods" | toJson }}, in: ['*'] }
- { verbs: [get, list, watch, patch], resources: [nodes], in: ['*'] }
{{- /* Kubernetes keeps a node's Events in this namespace. */}}
- { verbs: [create], resources: [events], in: [default] }
{{- end }}
{{- end }}
{{- end -}}
