# Run with `promtool test rules`. Written from test/bundle/cases/ by `npx vitest run --project unit --update`.
rule_files:
  - ../driftwatch.rules.yaml
evaluation_interval: 1m
tests:
  - name: TwemproxySlaveRwUsingMaster is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-master", target="system"}
        values: 0+1x1 0+1x1 1 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-read-only", target="system"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="masters-using-replica", target="system"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="backend-down", target="system"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="unknown-backend", target="system"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="degraded-replica", target="system"}
        values: 0+0x11
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-master", target="system", finding_id="b8a545d5a846", alert="TwemproxySlaveRwUsingMaster", severity="critical", proxy="system", pool="reports", shard="shard01", redis_server="127.0.0.11:6379", culprit="reports", place="system / shard01 / 127.0.0.11:6379"}
        values: _x1 0 stale 0+0x1 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-master", target="system", finding_id="b8a545d5a846", alert="TwemproxySlaveRwUsingMaster", severity="critical", proxy="system", pool="reports", shard="shard01", redis_server="127.0.0.11:6379", check_scope="reports", vars="var-proxy=system&var-pool=reports", redis_group="storage", note="A note."}
        values: _x1 1 stale 1+0x1 stale _x6
    promql_expr_test:
      - eval_time: 2m
        expr: count_over_time(ALERTS{alertname="TwemproxySlaveRwUsingMaster", alertstate="firing"}[2m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 2m
        alertname: TwemproxySlaveRwUsingMaster
        exp_alerts: []
      - eval_time: 4m
        alertname: TwemproxySlaveRwUsingMaster
        exp_alerts:
          - exp_labels:
              job: driftwatch
              proxy: system
              pool: reports
              shard: shard01
              redis_server: 127.0.0.11:6379
              redis_group: storage
              severity: critical
            exp_annotations:
              summary: Pool reports of proxy system of storage points at the master of shard shard01
              description: It is meant for a writable replica, but uses 127.0.0.11:6379, where one slow command blocks the whole shard. A note.
              command: driftwatch check
              runbook_url: runbooks/TwemproxySlaveRwUsingMaster.md
              dashboard_url: d/driftwatch-twemproxy?var-cluster=All&var-job=driftwatch&var-proxy=system&var-pool=reports
      - eval_time: 11m
        alertname: TwemproxySlaveRwUsingMaster
        exp_alerts: []
  - name: TwemproxySlaveRwUsingReadOnly is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-master", target="system"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-read-only", target="system"}
        values: 0+1x1 1+0x3 0+1x1 1+0x4 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="masters-using-replica", target="system"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="backend-down", target="system"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="unknown-backend", target="system"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="degraded-replica", target="system"}
        values: 0+0x19
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-read-only", target="system", finding_id="3af89d23f207", alert="TwemproxySlaveRwUsingReadOnly", severity="warning", proxy="system", pool="reports", shard="shard01", redis_server="127.0.0.11:6379", culprit="reports", place="system / shard01 / 127.0.0.11:6379"}
        values: _x1 0+0x4 stale 0+0x5 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-read-only", target="system", finding_id="3af89d23f207", alert="TwemproxySlaveRwUsingReadOnly", severity="warning", proxy="system", pool="reports", shard="shard01", redis_server="127.0.0.11:6379", check_scope="reports", vars="var-proxy=system&var-pool=reports", redis_group="storage", note="A note."}
        values: _x1 1+0x4 stale 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 6m
        expr: count_over_time(ALERTS{alertname="TwemproxySlaveRwUsingReadOnly", alertstate="firing"}[6m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 6m
        alertname: TwemproxySlaveRwUsingReadOnly
        exp_alerts: []
      - eval_time: 12m
        alertname: TwemproxySlaveRwUsingReadOnly
        exp_alerts:
          - exp_labels:
              job: driftwatch
              proxy: system
              pool: reports
              shard: shard01
              redis_server: 127.0.0.11:6379
              redis_group: storage
              severity: warning
            exp_annotations:
              summary: Pool reports of proxy system of storage points at a read-only replica of shard shard01
              description: 127.0.0.11:6379 answers every write from this pool with READONLY. A note.
              command: driftwatch check
              runbook_url: runbooks/TwemproxySlaveRwUsingReadOnly.md
              dashboard_url: d/driftwatch-twemproxy?var-cluster=All&var-job=driftwatch&var-proxy=system&var-pool=reports
      - eval_time: 19m
        alertname: TwemproxySlaveRwUsingReadOnly
        exp_alerts: []
  - name: TwemproxyMastersUsingReplica is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-master", target="system"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-read-only", target="system"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="masters-using-replica", target="system"}
        values: 0+1x1 0+1x1 1 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="backend-down", target="system"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="unknown-backend", target="system"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="degraded-replica", target="system"}
        values: 0+0x11
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="proxy-misrouted", reason="masters-using-replica", target="system", finding_id="b32baba49178", alert="TwemproxyMastersUsingReplica", severity="critical", proxy="system", pool="reports", shard="shard01", redis_server="127.0.0.11:6379", culprit="reports", place="system / shard01 / 127.0.0.11:6379"}
        values: _x1 0 stale 0+0x1 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="proxy-misrouted", reason="masters-using-replica", target="system", finding_id="b32baba49178", alert="TwemproxyMastersUsingReplica", severity="critical", proxy="system", pool="reports", shard="shard01", redis_server="127.0.0.11:6379", check_scope="reports", vars="var-proxy=system&var-pool=reports", redis_group="storage", note="A note."}
        values: _x1 1 stale 1+0x1 stale _x6
    promql_expr_test:
      - eval_time: 2m
        expr: count_over_time(ALERTS{alertname="TwemproxyMastersUsingReplica", alertstate="firing"}[2m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 2m
        alertname: TwemproxyMastersUsingReplica
        exp_alerts: []
      - eval_time: 4m
        alertname: TwemproxyMastersUsingReplica
        exp_alerts:
          - exp_labels:
              job: driftwatch
              proxy: system
              pool: reports
              shard: shard01
              redis_server: 127.0.0.11:6379
              redis_group: storage
              severity: critical
            exp_annotations:
              summary: Pool reports of proxy system of storage points at a replica of shard shard01
              description: Writes go to 127.0.0.11:6379, which refuses them or loses them at its next sync. A note.
              command: driftwatch check
              runbook_url: runbooks/TwemproxyMastersUsingReplica.md
              dashboard_url: d/driftwatch-twemproxy?var-cluster=All&var-job=driftwatch&var-proxy=system&var-pool=reports
      - eval_time: 11m
        alertname: TwemproxyMastersUsingReplica
        exp_alerts: []
  - name: TwemproxyBackendDown is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-master", target="system"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-read-only", target="system"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="masters-using-replica", target="system"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="backend-down", target="system"}
        values: 0+1x1 0+1x1 1 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="unknown-backend", target="system"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="degraded-replica", target="system"}
        values: 0+0x11
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="proxy-misrouted", reason="backend-down", target="system", finding_id="449437e800ae", alert="TwemproxyBackendDown", severity="critical", proxy="system", pool="reports", shard="shard01", redis_server="127.0.0.11:6379", culprit="reports", place="system / shard01 / 127.0.0.11:6379"}
        values: _x1 0 stale 0+0x1 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="proxy-misrouted", reason="backend-down", target="system", finding_id="449437e800ae", alert="TwemproxyBackendDown", severity="critical", proxy="system", pool="reports", shard="shard01", redis_server="127.0.0.11:6379", check_scope="reports", vars="var-proxy=system&var-pool=reports", redis_group="storage", note="A note."}
        values: _x1 1 stale 1+0x1 stale _x6
    promql_expr_test:
      - eval_time: 2m
        expr: count_over_time(ALERTS{alertname="TwemproxyBackendDown", alertstate="firing"}[2m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 2m
        alertname: TwemproxyBackendDown
        exp_alerts: []
      - eval_time: 4m
        alertname: TwemproxyBackendDown
        exp_alerts:
          - exp_labels:
              job: driftwatch
              proxy: system
              pool: reports
              shard: shard01
              redis_server: 127.0.0.11:6379
              redis_group: storage
              severity: critical
            exp_annotations:
              summary: Pool reports of proxy system of storage points at a dead server of shard shard01
              description: 127.0.0.11:6379 is down, so its keys cannot be reached. A note.
              command: driftwatch check
              runbook_url: runbooks/TwemproxyBackendDown.md
              dashboard_url: d/driftwatch-twemproxy?var-cluster=All&var-job=driftwatch&var-proxy=system&var-pool=reports
      - eval_time: 11m
        alertname: TwemproxyBackendDown
        exp_alerts: []
  - name: TwemproxyUnknownBackend is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-master", target="system"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-read-only", target="system"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="masters-using-replica", target="system"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="backend-down", target="system"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="unknown-backend", target="system"}
        values: 0+1x1 1+0x8 0+1x1 1+0x9 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="degraded-replica", target="system"}
        values: 0+0x29
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="proxy-misrouted", reason="unknown-backend", target="system", finding_id="49f8a9277e30", alert="TwemproxyUnknownBackend", severity="warning", proxy="system", pool="reports", shard="shard01", redis_server="127.0.0.11:6379", culprit="reports", place="system / shard01 / 127.0.0.11:6379"}
        values: _x1 0+0x9 stale 0+0x10 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="proxy-misrouted", reason="unknown-backend", target="system", finding_id="49f8a9277e30", alert="TwemproxyUnknownBackend", severity="warning", proxy="system", pool="reports", shard="shard01", redis_server="127.0.0.11:6379", check_scope="reports", vars="var-proxy=system&var-pool=reports", redis_group="storage", note="A note."}
        values: _x1 1+0x9 stale 1+0x10 stale _x6
    promql_expr_test:
      - eval_time: 11m
        expr: count_over_time(ALERTS{alertname="TwemproxyUnknownBackend", alertstate="firing"}[11m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 11m
        alertname: TwemproxyUnknownBackend
        exp_alerts: []
      - eval_time: 22m
        alertname: TwemproxyUnknownBackend
        exp_alerts:
          - exp_labels:
              job: driftwatch
              proxy: system
              pool: reports
              shard: shard01
              redis_server: 127.0.0.11:6379
              redis_group: storage
              severity: warning
            exp_annotations:
              summary: Pool reports of proxy system of storage points at a server that Sentinel does not know
              description: 127.0.0.11:6379 is in no shard of the group, so nothing will replace it if it fails. A note.
              command: driftwatch check
              runbook_url: runbooks/TwemproxyUnknownBackend.md
              dashboard_url: d/driftwatch-twemproxy?var-cluster=All&var-job=driftwatch&var-proxy=system&var-pool=reports
      - eval_time: 29m
        alertname: TwemproxyUnknownBackend
        exp_alerts: []
  - name: TwemproxyDegradedReplica is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-master", target="system"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="slave-rw-using-read-only", target="system"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="masters-using-replica", target="system"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="backend-down", target="system"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="unknown-backend", target="system"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="degraded-replica", target="system"}
        values: 0+1x1 1+0x3 0+1x1 1+0x4 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="proxy-misrouted", reason="degraded-replica", target="system", finding_id="c36d906f4be9", alert="TwemproxyDegradedReplica", severity="warning", proxy="system", pool="reports", shard="shard01", redis_server="127.0.0.11:6379", culprit="reports", place="system / shard01 / 127.0.0.11:6379"}
        values: _x1 0+0x4 stale 0+0x5 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="proxy-misrouted", reason="degraded-replica", target="system", finding_id="c36d906f4be9", alert="TwemproxyDegradedReplica", severity="warning", proxy="system", pool="reports", shard="shard01", redis_server="127.0.0.11:6379", check_scope="reports", vars="var-proxy=system&var-pool=reports", redis_group="storage", note="A note."}
        values: _x1 1+0x4 stale 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 6m
        expr: count_over_time(ALERTS{alertname="TwemproxyDegradedReplica", alertstate="firing"}[6m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 6m
        alertname: TwemproxyDegradedReplica
        exp_alerts: []
      - eval_time: 12m
        alertname: TwemproxyDegradedReplica
        exp_alerts:
          - exp_labels:
              job: driftwatch
              proxy: system
              pool: reports
              shard: shard01
              redis_server: 127.0.0.11:6379
              redis_group: storage
              severity: warning
            exp_annotations:
              summary: Pool reports of proxy system of storage reads from a degraded replica of shard shard01
              description: 127.0.0.11:6379 is out of sync with its master, so the pool reads old data or none. A note.
              command: driftwatch check
              runbook_url: runbooks/TwemproxyDegradedReplica.md
              dashboard_url: d/driftwatch-twemproxy?var-cluster=All&var-job=driftwatch&var-proxy=system&var-pool=reports
      - eval_time: 19m
        alertname: TwemproxyDegradedReplica
        exp_alerts: []
  - name: TwemproxyConfigStale is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-misrouted", reason="config-stale", target="system"}
        values: 0+1x1 1+0x8 0+1x1 1+0x9 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="proxy-misrouted", reason="config-stale", target="system", finding_id="0177b9580e9c", alert="TwemproxyConfigStale", severity="warning", proxy="system", pool="reports", culprit="reports", place="system"}
        values: _x1 0+0x9 stale 0+0x10 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="proxy-misrouted", reason="config-stale", target="system", finding_id="0177b9580e9c", alert="TwemproxyConfigStale", severity="warning", proxy="system", pool="reports", check_scope="reports", vars="var-proxy=system&var-pool=reports", redis_group="storage", note="A note."}
        values: _x1 1+0x9 stale 1+0x10 stale _x6
    promql_expr_test:
      - eval_time: 11m
        expr: count_over_time(ALERTS{alertname="TwemproxyConfigStale", alertstate="firing"}[11m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 11m
        alertname: TwemproxyConfigStale
        exp_alerts: []
      - eval_time: 22m
        alertname: TwemproxyConfigStale
        exp_alerts:
          - exp_labels:
              job: driftwatch
              proxy: system
              pool: reports
              redis_group: storage
              severity: warning
            exp_annotations:
              summary: Pool reports of proxy system of storage may use other backends than its file names
              description: twemproxy never reloads its file. Restart it. A note.
              command: driftwatch check
              runbook_url: runbooks/TwemproxyConfigStale.md
              dashboard_url: d/driftwatch-twemproxy?var-cluster=All&var-job=driftwatch&var-proxy=system&var-pool=reports
      - eval_time: 29m
        alertname: TwemproxyConfigStale
        exp_alerts: []
  - name: TwemproxyServerEjected is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-failing", reason="server-ejected", target="system"}
        values: 0+1x1 1+0x3 0+1x1 1+0x4 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-failing", reason="timeouts", target="system"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-failing", reason="errors", target="system"}
        values: 0+0x19
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="proxy-failing", reason="server-ejected", target="system", finding_id="c9e4dd3c0674", alert="TwemproxyServerEjected", severity="warning", proxy="system", pool="reports", culprit="reports", place="system"}
        values: _x1 0+0x4 stale 0+0x5 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="proxy-failing", reason="server-ejected", target="system", finding_id="c9e4dd3c0674", alert="TwemproxyServerEjected", severity="warning", proxy="system", pool="reports", check_scope="reports", vars="var-proxy=system&var-pool=reports", redis_group="storage", note="A note."}
        values: _x1 1+0x4 stale 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 6m
        expr: count_over_time(ALERTS{alertname="TwemproxyServerEjected", alertstate="firing"}[6m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 6m
        alertname: TwemproxyServerEjected
        exp_alerts: []
      - eval_time: 12m
        alertname: TwemproxyServerEjected
        exp_alerts:
          - exp_labels:
              job: driftwatch
              proxy: system
              pool: reports
              redis_group: storage
              severity: warning
            exp_annotations:
              summary: Pool reports of proxy system of storage keeps ejecting a server
              description: The server's keys go to other servers, where they are missing. A note.
              command: driftwatch check
              runbook_url: runbooks/TwemproxyServerEjected.md
              dashboard_url: d/driftwatch-twemproxy?var-cluster=All&var-job=driftwatch&var-proxy=system&var-pool=reports
      - eval_time: 19m
        alertname: TwemproxyServerEjected
        exp_alerts: []
  - name: TwemproxyTimeouts is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-failing", reason="server-ejected", target="system"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-failing", reason="timeouts", target="system"}
        values: 0+1x1 1+0x3 0+1x1 1+0x4 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-failing", reason="errors", target="system"}
        values: 0+0x19
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="proxy-failing", reason="timeouts", target="system", finding_id="555b409829a9", alert="TwemproxyTimeouts", severity="warning", proxy="system", pool="reports", culprit="reports", place="system"}
        values: _x1 0+0x4 stale 0+0x5 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="proxy-failing", reason="timeouts", target="system", finding_id="555b409829a9", alert="TwemproxyTimeouts", severity="warning", proxy="system", pool="reports", check_scope="reports", vars="var-proxy=system&var-pool=reports", redis_group="storage", note="A note."}
        values: _x1 1+0x4 stale 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 6m
        expr: count_over_time(ALERTS{alertname="TwemproxyTimeouts", alertstate="firing"}[6m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 6m
        alertname: TwemproxyTimeouts
        exp_alerts: []
      - eval_time: 12m
        alertname: TwemproxyTimeouts
        exp_alerts:
          - exp_labels:
              job: driftwatch
              proxy: system
              pool: reports
              redis_group: storage
              severity: warning
            exp_annotations:
              summary: Pool reports of proxy system of storage has requests that time out
              description: 1% or more of its requests fail, because a server does not answer within the pool's timeout. A note.
              command: driftwatch check
              runbook_url: runbooks/TwemproxyTimeouts.md
              dashboard_url: d/driftwatch-twemproxy?var-cluster=All&var-job=driftwatch&var-proxy=system&var-pool=reports
      - eval_time: 19m
        alertname: TwemproxyTimeouts
        exp_alerts: []
  - name: TwemproxyErrors is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-failing", reason="server-ejected", target="system"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-failing", reason="timeouts", target="system"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="proxy-failing", reason="errors", target="system"}
        values: 0+1x1 1+0x3 0+1x1 1+0x4 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="proxy-failing", reason="errors", target="system", finding_id="f5a09a0d4f35", alert="TwemproxyErrors", severity="warning", proxy="system", pool="reports", culprit="reports", place="system"}
        values: _x1 0+0x4 stale 0+0x5 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="proxy-failing", reason="errors", target="system", finding_id="f5a09a0d4f35", alert="TwemproxyErrors", severity="warning", proxy="system", pool="reports", check_scope="reports", vars="var-proxy=system&var-pool=reports", redis_group="storage", note="A note."}
        values: _x1 1+0x4 stale 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 6m
        expr: count_over_time(ALERTS{alertname="TwemproxyErrors", alertstate="firing"}[6m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 6m
        alertname: TwemproxyErrors
        exp_alerts: []
      - eval_time: 12m
        alertname: TwemproxyErrors
        exp_alerts:
          - exp_labels:
              job: driftwatch
              proxy: system
              pool: reports
              redis_group: storage
              severity: warning
            exp_annotations:
              summary: Pool reports of proxy system of storage has requests that fail
              description: 1% or more of its requests fail, because connections to a server are refused or closed. A note.
              command: driftwatch check
              runbook_url: runbooks/TwemproxyErrors.md
              dashboard_url: d/driftwatch-twemproxy?var-cluster=All&var-job=driftwatch&var-proxy=system&var-pool=reports
      - eval_time: 19m
        alertname: TwemproxyErrors
        exp_alerts: []
