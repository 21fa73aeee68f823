{{/* The namespaces of this cluster in which the configuration says that workspaces run, as a list in JSON. */}}
{{- define "driftwatch.workspaceNamespaces" -}}
{{- $workspaces := (include "driftwatch.configText" . | fromYaml).workspaces | default dict -}}
{{- $names := .Values.fix.orphans.namespaces | default list -}}
{{- range $workspaces.clusters -}}
  {{- if not (or .kubeconfig .context .file) }}{{ $names = concat $names (.namespaces | default list) }}{{ end -}}
{{- end -}}
{{- range $workspaces.platforms }}{{ with .namespace }}{{ $names = append $names . }}{{ end }}{{ end -}}
{{- $names | toStrings | uniq | sortAlpha | toJson -}}
{{- end -}}

{{/* Takes `root` and `names`, and gives a peer: the pods of those programs, in any namespace but a workspace's. */}}
{{- define "driftwatch.programPeer" -}}
- podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/name, operator: In, values: {{ toJson .names }} }
  namespaceSelector:
    matchExpressions:
      {{- /* Whoever has a workspace can often label a pod. Che and Kubeflow mark their users' namespaces. */}}
      - { key: app.kubernetes.io/component, operator: NotIn, values: [workspaces-namespace] }
      - { key: app.kubernetes.io/part-of, operator: NotIn, values: [kubeflow-profile] }
      {{- with include "driftwatch.workspaceNamespaces" .root | fromJsonArray }}
      - { key: kubernetes.io/metadata.name, operator: NotIn, values: {{ toJson . }} }
      {{- end }}
{{- end -}}

{{- define "driftwatch.scrapers" -}}
prometheus prometheus-agent vmagent victoria-metrics-agent alloy alloy-metrics
{{- end -}}

{{- define "driftwatch.ingressControllers" -}}
ingress-nginx rke2-ingress-nginx nginx-ingress traefik haproxy-ingress kubernetes-ingress contour envoy kong
{{- end -}}

{{/* Not empty if the pod of `helm test` can reach the exporter. */}}
{{- define "driftwatch.admitsTest" -}}
{{- $policy := .Values.networkPolicy -}}
{{- $isClosed := and (kindIs "slice" $policy.from) (not $policy.from) -}}
{{- $isShared := has .Release.Namespace (include "driftwatch.workspaceNamespaces" . | fromJsonArray) -}}
{{- if not (and $policy.enabled (or $isClosed $isShared)) }}true{{ end -}}
{{- end -}}

{{/* Who may reach the exporter, as a list of NetworkPolicy peers. */}}
{{- define "driftwatch.peers" -}}
{{- $values := .Values -}}
{{- if not (kindIs "slice" $values.networkPolicy.from) }}
{{ include "driftwatch.programPeer" (dict "root" . "names" (include "driftwatch.scrapers" . | splitList " ")) }}
  {{- if ($values.ingress).enabled }}
{{ include "driftwatch.programPeer" (dict "root" . "names" (include "driftwatch.ingressControllers" . | splitList " ")) }}
  {{- end }}
  {{- /* OpenShift's router serves an Ingress too. */}}
  {{- if or ($values.ingress).enabled ($values.route).enabled }}
- namespaceSelector: { matchLabels: { policy-group.network.openshift.io/ingress: '' } }
  {{- end }}
{{- end }}
{{- with concat ($values.networkPolicy.from | default list) ($values.networkPolicy.extraFrom | default list) }}
{{ toYaml . }}
{{- end }}
{{- if include "driftwatch.admitsTest" . }}
- podSelector:
    matchLabels: {{- include "driftwatch.selectorLabels" (dict "root" . "component" "test") | nindent 6 }}
{{- end }}
{{- end -}}
