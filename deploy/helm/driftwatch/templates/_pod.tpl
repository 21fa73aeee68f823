{{- define "driftwatch.image" -}}
{{- with .Values.image -}}
{{- if .digest -}}
image: {{ printf "%s@%s" .repository .digest | quote }}
{{- else -}}
image: {{ printf "%s:%s" .repository (.tag | default $.Chart.AppVersion) | quote }}
{{- end }}
imagePullPolicy: {{ .pullPolicy }}
{{- end -}}
{{- end -}}

{{/* A pod template. Takes `args`, the words after `driftwatch`, and `spec`, more fields for the pod. */}}
{{- define "driftwatch.pod" -}}
{{- $values := .root.Values -}}
{{- $settings := include "driftwatch.settings" . | fromYaml -}}
{{- $fullname := include "driftwatch.fullname" .root -}}
{{- $serves := ne .component "fix-orphans" -}}
{{- $secrets := $settings.existingSecrets | default $values.existingSecrets -}}
{{- $folders := dict -}}
{{- range $secrets -}}
  {{- if .folder }}{{ $_ := set $folders .folder (append (get $folders .folder | default list) (dict "secret" (omit . "folder"))) }}{{ end -}}
{{- end -}}
{{- $resources := $settings.resources | default $values.resources | default dict -}}
{{- $hasWebConfig := and $serves $values.webConfig -}}
metadata:
  labels: {{- include "driftwatch.labels" (dict "root" .root "component" .component "labels" $values.podLabels) | nindent 4 }}
  annotations:
    {{- /* Turning client certificates on, or basic auth off, needs a restart too. */}}
    {{- $checksum := print (include "driftwatch.configData" .root) ($values.webConfig | default dict | toJson) | sha256sum }}
    {{- merge (dict "checksum/config" $checksum) ($values.podAnnotations | default dict) | toYaml | nindent 4 }}
spec:
  serviceAccountName: {{ include "driftwatch.serviceAccountName" . | quote }}
  automountServiceAccountToken: {{ include "driftwatch.rights" . | fromYaml | empty | not }}
  enableServiceLinks: false
  securityContext: {{- $values.podSecurityContext | default dict | toYaml | nindent 4 }}
  {{- range $key, $value := merge (pick $values "imagePullSecrets" "nodeSelector" "tolerations" "priorityClassName") (.spec | default dict) }}
  {{- if $value }}
  {{- dict $key $value | toYaml | nindent 2 }}
  {{- end }}
  {{- end }}
  containers:
    - name: driftwatch
      {{- include "driftwatch.image" .root | nindent 6 }}
      args:
        {{- toYaml .args | nindent 8 }}
        - --config.file=/etc/driftwatch/driftwatch.yaml
        {{- if $hasWebConfig }}
        - --web.config.file=/etc/driftwatch/web-config.yaml
        {{- end }}
        - --log.level={{ $values.log.level }}
        - --log.format={{ $values.log.format }}
      env:
        {{- /* For the commands that `kubectl exec` runs. */}}
        - name: DRIFTWATCH_CONFIG_FILE
          value: /etc/driftwatch/driftwatch.yaml
        {{- with include "driftwatch.nodeOptions" (dict "root" .root "resources" $resources) }}
        - name: NODE_OPTIONS
          value: {{ quote . }}
        {{- end }}
        {{- with $values.extraEnv }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- if $serves }}
      ports:
        - name: metrics
          containerPort: 10180
      {{- range $probe, $path := dict "startupProbe" "/-/healthy" "livenessProbe" "/-/healthy" "readinessProbe" "/-/ready" }}
      {{ $probe }}:
        {{- $get := dict "path" $path "port" "metrics" "scheme" (include "driftwatch.scheme" $.root | upper) }}
        {{- merge (dict "httpGet" $get) (get $values $probe | default dict) | toYaml | nindent 8 }}
      {{- end }}
      {{- end }}
      resources: {{- $resources | toYaml | nindent 8 }}
      securityContext: {{- $values.securityContext | default dict | toYaml | nindent 8 }}
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
        - name: config
          mountPath: /etc/driftwatch
          readOnly: true
        {{- range $folder, $_ := $folders }}
        - name: secrets-{{ $folder }}
          mountPath: /etc/driftwatch/{{ $folder }}
          readOnly: true
        {{- end }}
        {{- with $values.extraVolumeMounts }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
  volumes:
    {{- /* One folder, so that the configuration names a secret's file by its key alone. */}}
    - name: config
      projected:
        sources:
          - configMap:
              name: {{ quote $fullname }}
          {{- if $hasWebConfig }}
          - secret:
              name: {{ $fullname }}-web
          {{- end }}
          {{- range $secrets }}
          {{- if not .folder }}
          - secret: {{- toYaml . | nindent 14 }}
          {{- end }}
          {{- end }}
          {{- if and $values.externalSecret.enabled (not $settings.existingSecrets) }}
          - secret:
              name: {{ $fullname }}-external
          {{- end }}
    {{- range $folder, $sources := $folders }}
    - name: secrets-{{ $folder }}
      projected:
        sources: {{- toYaml $sources | nindent 10 }}
    {{- end }}
    {{- with $values.extraVolumes }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end -}}
