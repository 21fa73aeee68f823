{{- if include "driftwatch.admitsTest" . }}
{{- $self := dict "root" . "component" "test" "labels" .Values.podLabels }}
{{- $_ := set $self "annotations" (dict "helm.sh/hook" "test" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded") }}
{{- $service := include "driftwatch.name" (dict "root" . "component" "exporter") }}
apiVersion: v1
kind: Pod
{{ include "driftwatch.metadata" $self }}
spec:
  restartPolicy: Never
  automountServiceAccountToken: false
  enableServiceLinks: false
  securityContext: {{- .Values.podSecurityContext | default dict | toYaml | nindent 4 }}
  {{- range $key, $value := pick .Values "imagePullSecrets" "nodeSelector" "tolerations" }}
  {{- if $value }}
  {{- dict $key $value | toYaml | nindent 2 }}
  {{- end }}
  {{- end }}
  containers:
    - name: test
      {{- include "driftwatch.image" . | nindent 6 }}
      command:
        - node
        - --eval
        - |
          fetch(process.argv[1], { signal: AbortSignal.timeout(20000) }).then(async (reply) => {
            console.log(await reply.text());
            process.exit(reply.ok ? 0 : 1);
          });
        - {{ include "driftwatch.scheme" . }}://{{ $service }}.{{ .Release.Namespace }}.svc:{{ .Values.service.port }}/-/ready
      {{- if (.Values.webConfig).tls_server_config }}
      env:
        {{- /* As the kubelet's probe does. It sends no secret. */}}
        - { name: NODE_TLS_REJECT_UNAUTHORIZED, value: '0' }
      {{- end }}
      resources:
        requests: { cpu: 10m, memory: 64Mi }
        limits: { memory: 128Mi }
      securityContext: {{- .Values.securityContext | default dict | toYaml | nindent 8 }}
{{- end }}
