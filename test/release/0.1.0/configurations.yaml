# The configuration examples in the manual of 0.1.0. Frozen: never edit.
README.md 1: |
  workspaces:
    platforms:
      - type: devworkspace

  sentinel:
    - name: storage
      addresses: [sentinel-0, sentinel-1, sentinel-2]

  twemproxy:
    - name: system
      sentinel: storage
      configFile: nutcracker.yml
      pools: { reports: slaves-rw, writes: masters }
docs/alerts.md 1: |
  bundle:
    selector: job="driftwatch", namespace="monitoring"
    keepLabels: [region]
    labels: { team: platform }
    runbookBaseUrl: https://driftwatch.example.com/runbooks/
    disabled: [NodeScaleDownPinned]
    alerts:
      SentinelFailover: { severity: critical, labels: { team: data } }
      SentinelShardFlapping: { threshold: 4, window: 1h }
      WorkspaceOrphaned: { for: 1h, keepFiringFor: 15m, threshold: 5 }
docs/checks.md 1: |
  workspaces:
    grace:
      orphan: 10m
      unprotectedNode: 1m
      postStart: 5m
      terminating: 5m
      cleanup: 5m
      backup: 1h
    pinnedNodeSelector: pool in (system, database)
    maxSeries: 500
docs/clusters.md 1: |
  workspaces:
    clusters:
      - name: here # the pod's own cluster
      - name: east
        kubeconfig: east.kubeconfig
        context: east-reader
        namespaces: [team-a, team-b]
      - name: sample
        file: cluster.json
docs/configuration.md 1: |
  workspaces:
    clusters:
      - name: east
        kubeconfig: east.kubeconfig
    platforms:
      - type: devworkspace
      - type: che7
        database: { url: 'postgres://che@db:5432/che', passwordFile: db-password }
    grace: { orphan: 30m }

  sentinel:
    - name: storage
      addresses: [sentinel-0, sentinel-1, sentinel-2]
      username: driftwatch
      passwordFile: sentinel-password

  twemproxy:
    - name: system
      sentinel: storage
      statsAddress: twemproxy:22222
      configFile: nutcracker.yml
      pools: { reports: slaves-rw, writes: masters }

  bundle:
    labels: { team: platform }
docs/platforms.md 1: |
  workspaces:
    platforms:
      - type: devworkspace
        extraKinds: [routes] # on OpenShift; ingresses elsewhere
docs/platforms.md 2: |
  workspaces:
    platforms:
      - type: gitpod
    pinnedNodeSelector: pool=system
docs/platforms.md 3: |
  workspaces:
    clusters:
      - { name: east, kubeconfig: east.kubeconfig }
      - { name: west, kubeconfig: west.kubeconfig }
    platforms:
      - type: che7
        database:
          url: postgres://driftwatch@db:5432/che?sslmode=verify-full&sslrootcert=db-ca.pem
          passwordFile: db-password
docs/platforms.md 4: |
  workspaces:
    platforms:
      - type: coder
        url: https://coder.example.com
        tokenFile: coder-token
docs/platforms.md 5: |
  workspaces:
    platforms:
      - type: custom
        name: kubeflow
        idLabel: notebook-name
        owner:
          apiVersion: kubeflow.org/v1
          kind: Notebook
          plural: notebooks
          stoppedAnnotation: kubeflow-resource-stopped
docs/platforms.md 6: |
  workspaces:
    platforms:
      - type: custom
        name: sandboxes
        idLabel: example.com/sandbox-id
        database:
          url: postgres://driftwatch@db:5432/portal
          passwordFile: db-password
          query: SELECT id, state AS phase, stopped_at FROM sandbox WHERE deleted_at IS NULL
docs/rights.md 1: |
  workspaces:
    clusters:
      - name: east
        namespaces: [team-a, team-b]
docs/sentinel.md 1: |
  sentinel:
    - name: storage
      addresses: [sentinel-0, 'sentinel-1:26379', 'redis://sentinel-2']
      username: driftwatch
      passwordFile: sentinel-password
    - name: sessions
      addresses: [sentinel-headless.sessions.svc]
      tls: { caFile: ca.crt, certFile: client.crt, keyFile: client.key }
      pollInterval: 10s
docs/twemproxy.md 1: |
  sentinel:
    - name: storage
      addresses: ['sentinel-0:26379', 'sentinel-1:26379', 'sentinel-2:26379']

  twemproxy:
    - name: system
      sentinel: storage
      configFile: nutcracker.yml
      statsAddress: 'twemproxy:22222'
      pools: { reports: slaves-rw, writes: masters }
docs/twemproxy.md 2: |
  sentinel:
    - name: storage
      addresses: ['sentinel-0:26379', 'sentinel-1:26379', 'sentinel-2:26379']

  twemproxy:
    - name: backend
      sentinel: storage
      cluster: default
      namespace: saas
      twemproxyConfig: backend-twemproxyconfig
      probe: true
    - name: cache
      sentinel: storage
      cluster: default
      namespace: shop
      configMap: nutcracker
      pools: { sessions: masters }
      pods: { selector: app=web, statsPort: 22222 }
alerts-later-1: |
  bundle:
    selector: job="driftwatch", namespace="monitoring"
    keepLabels: [region]
    labels: { team: platform }
    annotations: { escalation: 'https://wiki.example.com/{{ $labels.team }}' }
    runbookBaseUrl: https://driftwatch.example.com/runbooks/
    grafanaUrl: https://grafana.example.com/
    disabled: [NodeScaleDownPinned]
    alerts:
      SentinelFailover: { severity: critical, labels: { team: data } }
      SentinelShardFlapping: { threshold: 4, window: 1h }
      WorkspaceOrphaned: { for: 1h, keepFiringFor: 15m, threshold: 5 }
checks-later-1: |
  workspaces:
    grace:
      orphan: 10m
      unprotectedNode: 1m
      postStart: 5m
      terminating: 5m
      cleanup: 5m
      backup: 1h
      start: 10m
      stop: 10m
      storage: 7d
    pinnedNodeSelector: pool in (system, database)
    maxSeries: 500
discovery-later-1: |
  sentinelDiscovery:
    - selector: app.kubernetes.io/name=redis
discovery-later-2: |
  sentinelDiscovery:
    - selector: app.kubernetes.io/name=redis
      namespaces: [shop]
      passwordFile: secrets/shop/redis-password
    - selector: app.kubernetes.io/name=redis
      namespaces: [billing]
      passwordFile: secrets/billing/redis-password
      expect: { replicas: 2, sentinels: 3 }
discovery-later-3: |
  sentinelDiscovery:
    # Bitnami. The chart's nameOverride changes the label.
    - selector: app.kubernetes.io/name in (redis,valkey)
      namespaces: [shop]
      passwordFile: secrets/shop/redis-password
    # Spotahome
    - selector: app.kubernetes.io/part-of=redis-failover,app.kubernetes.io/component=sentinel
      groupLabel: app.kubernetes.io/name
    # Opstree. The pods of a RedisSentinel declare no port.
    - selector: redis_setup_type=sentinel
      groupLabel: app
      port: 26379
    # chideat
    - selector: buf.red/type=sentinel
      groupLabel: buf.red/name
    # redis-ha
    - selector: app=redis-ha
      groupLabel: release
    # saas-operator
    - selector: deployment=redis-sentinel
      groupLabel: deployment
discovery-later-4: |
  clusters:
    - name: east
      kubeconfig: east.kubeconfig

  sentinelDiscovery:
    - cluster: east
      selector: app.kubernetes.io/name=redis
jupyterhub-later-2: |
  workspaces:
    platforms:
      - type: jupyterhub
        url: https://hub.example.com
        tokenFile: hub-token
        namespace: jhub
owners-later-1: |
  workspaces:
    ownerNames: false
routing-later-1: |
  workspaces:
    clusters:
      - name: east
        labels: { region: eu, team: platform }
    namespaceLabels: { team: example.com/team }

  sentinel:
    - name: storage
      addresses: [sentinel-0, sentinel-1, sentinel-2]
      labels: { team: shop, namespace: shop }
routing-later-2: |
  accept:
    - check: orphaned-workspace
      reason: untracked
      subject: { workspace_namespace: 'legal-*' }
      because: Legal hold
      until: 2027-01-31
sentinel-later-1: |
  sentinel:
    - name: storage
      addresses: [sentinel-0, 'sentinel-1:26379', 'redis://sentinel-2']
      username: driftwatch
      passwordFile: sentinel-password
      expect: { shards: [orders], replicas: 2, sentinels: 3 }
    - name: sessions
      addresses: [sentinel-headless.sessions.svc]
      tls: { caFile: ca.crt, certFile: client.crt, keyFile: client.key }
      pollInterval: 10s
