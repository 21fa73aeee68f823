# An Alertmanager configuration for driftwatch's alerts. In each receiver, keep the integration that you use, and give
# it your own address and key.
templates: [driftwatch.tmpl]

route:
  receiver: chat
  # A hundred orphans of one cluster, or every shard of one group, make one notification. Each outage makes its own.
  group_by: [alertname, cluster, job, workspace_cluster, redis_group, proxy, cause]
  # Long enough for a cause to arrive and inhibit its symptoms.
  group_wait: 30s
  group_interval: 5m
  repeat_interval: 12h
  routes:
    - matchers: [severity="critical"]
      receiver: pager
      repeat_interval: 2h
    # These are for the dashboards, and for whoever looks.
    - matchers: [severity="info"]
      receiver: nobody

receivers:
  - name: pager
    webhook_configs:
      - url: http://127.0.0.1:5001/pager
    pagerduty_configs:
      - url: http://127.0.0.1:5001/pagerduty # remove this line to reach PagerDuty itself
        routing_key: YOUR-KEY
        description: '{{ template "driftwatch.title" . }}'
        severity: critical
        client_url: '{{ template "driftwatch.runbook" . }}'
        details: { firing: '{{ template "driftwatch.text" . }}', resolved: '' }
  - name: chat
    webhook_configs:
      - url: http://127.0.0.1:5001/chat
    slack_configs:
      - api_url: http://127.0.0.1:5001/slack
        send_resolved: true
        title: '{{ template "driftwatch.slack.title" . }}'
        title_link: '{{ template "driftwatch.runbook" . }}'
        fallback: '{{ template "driftwatch.slack.title" . }}'
        text: '{{ template "driftwatch.slack.text" . }}'
  # No route leads here. Use it in place of chat.
  - name: mail
    email_configs:
      - to: on-call@example.com
        from: alertmanager@example.com
        smarthost: 127.0.0.1:2525
        headers: { Subject: '{{ template "driftwatch.title" . }}' }
        text: '{{ template "driftwatch.text" . }}'
        html: '{{ template "driftwatch.email.html" . }}'
  - name: nobody

# Every rule about Redis has redis_group in `equal`, since groups often have shards of one name.
inhibit_rules:
  # A dead master does not inhibit the alerts that say why there was no failover.
  - source_matchers: [alertname="SentinelMasterDown"]
    target_matchers: [alertname="TwemproxyBackendDown"]
    equal: [cluster, job, redis_group, shard, redis_server]

  # A label that stays behind is why clients write to the replica.
  - source_matchers: [alertname="SentinelClientsMissMaster", reason="master-label"]
    target_matchers: [alertname="SentinelClientsMissMaster", reason="writes-to-replica"]
    equal: [cluster, job, redis_group, shard]

  - source_matchers: [alertname="SentinelShardFlapping"]
    target_matchers: [alertname="SentinelFailover"]
    equal: [cluster, job, redis_group, shard]

  - source_matchers: [alertname=~"SentinelGroupUnreachable|DriftwatchLoginFailed"]
    target_matchers: [alertname="DriftwatchSourceDown", source="sentinel"]
    equal: [cluster, job, redis_group]

  - source_matchers: [alertname=~"Twemproxy.+", severity="critical"]
    target_matchers: [alertname="TwemproxyConfigStale"]
    equal: [cluster, job, redis_group, proxy, pool]

  - source_matchers: [alertname="WorkspaceStuckTerminating"]
    target_matchers: [alertname="WorkspaceCleanupBlocked"]
    equal: [cluster, job, workspace_cluster, workspace_namespace, workspace_id]

  - source_matchers: [alertname="DriftwatchMissing"]
    target_matchers: [alertname="DriftwatchReplicaDown"]
    equal: [cluster, job]
