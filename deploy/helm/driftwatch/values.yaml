# No image is published. Build deploy/Dockerfile, push it, and name it here.
image:
  repository: driftwatch
  # Default: the chart's appVersion.
  tag: ''
  # sha256:…, in place of the tag.
  digest: ''
  pullPolicy: IfNotPresent
imagePullSecrets: []

# driftwatch's configuration: a map, or the text of a file (--set-file config=driftwatch.yaml).
# The chart grants the rights that it needs, and no others.
# Left empty, it watches this cluster for DevWorkspace, Gitpod, Kubeflow and agent-sandbox.
config:
#  workspaces:
#    clusters:
#      - name: east
#        namespaces: [team-a, team-b] # a Role in each, in place of a ClusterRole
#  sentinel:
#    - name: storage
#      addresses: [sentinel-0.redis, sentinel-1.redis, sentinel-2.redis]
#      passwordFile: sentinel-password # a key of a Secret below

# Each key of these Secrets becomes a file beside the configuration. A new value is used without a restart.
existingSecrets: []
#  - name: driftwatch-credentials
#  - name: che-postgres
#    items: [{ key: password, path: db-password }]
#  - name: shop-redis
#    folder: shop # for Secrets that have the same keys: shop/redis-password

# One more such Secret, filled by the External Secrets Operator.
externalSecret:
  enabled: false
  apiVersion: external-secrets.io/v1
  secretStoreRef:
    kind: SecretStore
    name: ''
  refreshInterval: 1h
  data: []
  #  - secretKey: sentinel-password
  #    remoteRef: { key: redis/storage, property: password }
  dataFrom: []
  # Any field of its target but the name: template, creationPolicy. `refreshPolicy` can be set beside it.
  target: {}

# More files beside the configuration that are not secret, by name: a CA certificate, a nutcracker.yml.
extraFiles: {}

# TLS and basic auth, in the format of the Prometheus exporter-toolkit. It is kept in a Secret.
webConfig: {}
#  tls_server_config: { cert_file: tls.crt, key_file: tls.key } # keys of a Secret above

log:
  level: info
  format: json
# More flags for `driftwatch serve`.
extraArgs: []

# Every instance does all the work, and the alerts page once. The second one covers restarts and drains.
replicaCount: 2
# A new pod is scraped twice before an old one goes, so no event falls between their counters.
minReadySeconds: 30
resources:
  requests: { cpu: 50m, memory: 192Mi }
  limits: { memory: 512Mi }
# The share of the memory limit that the heap may take, set through NODE_OPTIONS unless extraEnv has that.
# 0 leaves it to Node.js, which takes half: use that where something else changes the limit, such as an autoscaler.
heapPercent: 75
# Unless this has a podAntiAffinity, instances prefer different nodes, then different zones.
affinity: {}
topologySpreadConstraints: []
podDisruptionBudget:
  enabled: true
  maxUnavailable: 1

# Timings only. The probes need no password or client certificate.
startupProbe: { periodSeconds: 2, timeoutSeconds: 2, failureThreshold: 60 }
livenessProbe: { periodSeconds: 20, timeoutSeconds: 10, failureThreshold: 3 }
readinessProbe: { periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 3 }

serviceAccount:
  create: true
  name: ''
  annotations: {}
rbac:
  create: true

service:
  port: 10180
  annotations: {}

# Each of these publishes the status page, and makes every alert's runbook_url a link to it.
ingress:
  enabled: false
  host: ''
  className: ''
  # Without a secretName, the controller's default certificate is used.
  tls: { enabled: false, secretName: '' }
  labels: {}
  annotations: {}
# For OpenShift. It always uses TLS.
route:
  enabled: false
  # If OpenShift chooses it, the chart cannot link to it.
  host: ''
  labels: {}
  annotations: {}

# The metrics and the status page name users and their workspaces, so only these may reach them:
# Prometheus, vmagent and Alloy, `helm test`, and the usual controllers of an Ingress or Route that is enabled.
# No pod is admitted by its label from a namespace that is known to hold workspaces.
networkPolicy:
  enabled: true
  # NetworkPolicy peers in place of the scrapers and controllers above. An empty list admits nobody.
  from:
  # Peers besides those, such as another scraper, or the ipBlock of a cloud's load balancer.
  extraFrom: []
  # Egress rules, to which DNS is added. Without any, egress is not restricted.
  egress: []

# The label `job` that the monitors set and the rules select. Default: NAMESPACE/NAME, which no other release has.
prometheusJob: ''

# Enable one of the two monitors. The Prometheus Operator ignores any that lacks the labels which it selects by.
# Other fields of a monitor's spec, such as sampleLimit and scrapeClass, go beside `enabled`.
serviceMonitor:
  enabled: false
  # Default: the release's.
  namespace: ''
  annotations: {}
  labels: {}
  # Any field of an endpoint: tlsConfig, basicAuth, relabelings.
  endpoint: { interval: 15s }
podMonitor:
  enabled: false
  namespace: ''
  annotations: {}
  labels: {}
  endpoint: { interval: 15s }

# The alerts. Their labels, annotations, severity and `for` are set in config.bundle.
# They need prometheus-operator 0.66 or later, for keep_firing_for.
prometheusRule:
  enabled: false
  namespace: ''
  annotations: {}
  labels: {}
  # The text of alerts/driftwatch.rules.yaml, from `driftwatch generate` with your own `bundle` settings.
  rules: ''
  # Recording rules that give the saas_* and boxy_* series of 3scale's tools.
  compat:
    enabled: false
    # The text of your own alerts/compat.rules.yaml.
    rules: ''

# A dashboard shows every release, so one release for each Grafana is enough.
dashboards:
  # For Grafana's sidecar.
  configMaps:
    enabled: false
    # Default: the release's.
    namespace: ''
    labels: { grafana_dashboard: '1' }
    annotations: {}
  # GrafanaDashboard resources, for the Grafana Operator.
  grafanaOperator:
    enabled: false
    namespace: ''
    # Empty selects every Grafana. The operator refuses any later change to it.
    instanceSelector: {}
    allowCrossNamespaceImport: true
    # folderRef or folderUID takes its place. resyncPeriod, datasources, plugins and suspend can be set too.
    folder: driftwatch
    annotations: {}
    labels: {}
  # The JSON text of your own dashboards, by name. One with the name of a built-in dashboard replaces it.
  files: {}

# These two change the cluster. Each has a service account of its own.
fix:
  # A CronJob for `driftwatch fix orphans`. It never deletes a volume claim, and has no right to.
  orphans:
    enabled: false
    # False only prints the plan, with rights that only read. A Job that finds orphans then fails.
    apply: true
    schedule: '17 * * * *'
    timeZone: ''
    suspend: false
    # How long an orphan stays marked before it is removed.
    minAge: 24h
    # With more workspaces than this to delete or stop, now or after minAge, a run changes none.
    max: 10
    # Names of the configuration's clusters. Default: all.
    clusters: []
    # It changes these namespaces alone, and may write nowhere else. Default: all that are read.
    namespaces: []
    activeDeadlineSeconds: 900
    # In place of the exporter's Secrets, as for a kubeconfig that may write.
    existingSecrets: []
    # Default: the exporter's.
    resources: {}
    serviceAccount:
      create: true
      name: ''
      annotations: {}
  # A Deployment for `driftwatch fix scale-down --watch --apply`.
  scaleDown:
    enabled: false
    # Also removes the annotations that someone else has set, from nodes that hold no workspace.
    adopt: false
    sweepInterval: 5m
    clusters: []
    existingSecrets: []
    resources: {}
    serviceAccount:
      create: true
      name: ''
      annotations: {}

# The rest applies to every pod: the exporter's and those of `fix`.

# No user or group is fixed, since OpenShift assigns them. The image's own user is not root.
podSecurityContext:
  runAsNonRoot: true
  seccompProfile: { type: RuntimeDefault }
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []
priorityClassName: ''
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

# Labels for every object.
commonLabels: {}
fullnameOverride: ''
