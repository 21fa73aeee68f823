{{- with .Values.networkPolicy }}
{{- if .enabled }}
{{- $self := dict "root" $ "component" "exporter" }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "driftwatch.metadata" $self }}
spec:
  podSelector:
    matchLabels:
      {{- omit (include "driftwatch.selectorLabels" $self | fromYaml) "app.kubernetes.io/component" | toYaml | nindent 6 }}
  policyTypes: [Ingress{{ if .egress }}, Egress{{ end }}]
  {{- /* To Kubernetes, a rule with an empty `from` lets everyone in. */}}
  {{- with include "driftwatch.peers" $ | fromYamlArray }}
  ingress:
    - from: {{- toYaml . | nindent 8 }}
      ports:
        - port: 10180
  {{- end }}
  {{- with .egress }}
  egress:
    {{- /* OpenShift's DNS pods listen on 5353. */}}
    - ports:
        {{- range list 53 5353 }}
        - { port: {{ . }}, protocol: UDP }
        - { port: {{ . }}, protocol: TCP }
        {{- end }}
    {{- /* For `helm test`. */}}
    - to:
        - podSelector:
            matchLabels: {{- include "driftwatch.selectorLabels" $self | nindent 14 }}
      ports:
        - port: 10180
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
{{- end }}
