# Run with `promtool test rules`. Written from test/bundle/cases/ by `npx vitest run --project unit --update`.
rule_files:
  - ../driftwatch.rules.yaml
evaluation_interval: 1m
tests:
  - name: SentinelMasterDown is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="shard-at-risk", reason="master-down", target="storage"}
        values: 0+1x1 0+1x1 1 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="shard-at-risk", reason="master-down", target="storage", finding_id="00fd7bef8d94", alert="SentinelMasterDown", severity="critical", redis_group="storage", shard="shard01", culprit="shard01", place="storage"}
        values: _x1 0 stale 0+0x1 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="shard-at-risk", reason="master-down", target="storage", finding_id="00fd7bef8d94", alert="SentinelMasterDown", severity="critical", redis_group="storage", shard="shard01", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", redis_server="127.0.0.11:6379", note="A note."}
        values: _x1 1 stale 1+0x1 stale _x6
    promql_expr_test:
      - eval_time: 2m
        expr: count_over_time(ALERTS{alertname="SentinelMasterDown", alertstate="firing"}[2m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 2m
        alertname: SentinelMasterDown
        exp_alerts: []
      - eval_time: 4m
        alertname: SentinelMasterDown
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              redis_server: 127.0.0.11:6379
              severity: critical
            exp_annotations:
              summary: Shard shard01 of storage has no working master
              description: 127.0.0.11:6379 does not serve and no replica has taken over, so writes to the shard fail. A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelMasterDown.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 11m
        alertname: SentinelMasterDown
        exp_alerts: []
  - name: SentinelNoPromotableReplica is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="shard-at-risk", reason="no-promotable-replica", target="storage"}
        values: 0+1x1 1+0x3 0+1x1 1+0x4 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="shard-at-risk", reason="no-promotable-replica", target="storage", finding_id="417f77df2ced", alert="SentinelNoPromotableReplica", severity="warning", redis_group="storage", shard="shard01", culprit="shard01", place="storage"}
        values: _x1 0+0x4 stale 0+0x5 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="shard-at-risk", reason="no-promotable-replica", target="storage", finding_id="417f77df2ced", alert="SentinelNoPromotableReplica", severity="warning", redis_group="storage", shard="shard01", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1+0x4 stale 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 6m
        expr: count_over_time(ALERTS{alertname="SentinelNoPromotableReplica", alertstate="firing"}[6m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 6m
        alertname: SentinelNoPromotableReplica
        exp_alerts: []
      - eval_time: 12m
        alertname: SentinelNoPromotableReplica
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              severity: warning
            exp_annotations:
              summary: Shard shard01 of storage has no replica that Sentinel would promote
              description: If the master fails now, the shard stays down. Bring a replica back, or add one. A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelNoPromotableReplica.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 19m
        alertname: SentinelNoPromotableReplica
        exp_alerts: []
  - name: SentinelNoQuorum is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="shard-at-risk", reason="no-quorum", target="storage"}
        values: 0+1x1 1+0x3 0+1x1 1+0x4 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="shard-at-risk", reason="no-quorum", target="storage", finding_id="80b7e96fd9b6", alert="SentinelNoQuorum", severity="warning", redis_group="storage", shard="shard01", culprit="shard01", place="storage"}
        values: _x1 0+0x4 stale 0+0x5 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="shard-at-risk", reason="no-quorum", target="storage", finding_id="80b7e96fd9b6", alert="SentinelNoQuorum", severity="warning", redis_group="storage", shard="shard01", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1+0x4 stale 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 6m
        expr: count_over_time(ALERTS{alertname="SentinelNoQuorum", alertstate="firing"}[6m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 6m
        alertname: SentinelNoQuorum
        exp_alerts: []
      - eval_time: 12m
        alertname: SentinelNoQuorum
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              severity: warning
            exp_annotations:
              summary: Shard shard01 of storage has too few sentinels to fail over
              description: No automatic failover can happen. A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelNoQuorum.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 19m
        alertname: SentinelNoQuorum
        exp_alerts: []
  - name: SentinelsDisagree is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x13
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x13
      - series: driftwatch_findings{job="driftwatch", instance="a", check="shard-at-risk", reason="sentinels-disagree", target="storage"}
        values: 0+1x1 1 0+1x1 1+0x1 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="shard-at-risk", reason="sentinels-disagree", target="storage", finding_id="b2b641d07cdd", alert="SentinelsDisagree", severity="critical", redis_group="storage", shard="shard01", culprit="shard01", place="storage"}
        values: _x1 0+0x1 stale 0+0x2 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="shard-at-risk", reason="sentinels-disagree", target="storage", finding_id="b2b641d07cdd", alert="SentinelsDisagree", severity="critical", redis_group="storage", shard="shard01", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1+0x1 stale 1+0x2 stale _x6
    promql_expr_test:
      - eval_time: 3m
        expr: count_over_time(ALERTS{alertname="SentinelsDisagree", alertstate="firing"}[3m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 3m
        alertname: SentinelsDisagree
        exp_alerts: []
      - eval_time: 6m
        alertname: SentinelsDisagree
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              severity: critical
            exp_annotations:
              summary: Shard shard01 of storage has sentinels that name different masters
              description: Clients may be writing to two masters, and the writes to one of them will be discarded. A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelsDisagree.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 13m
        alertname: SentinelsDisagree
        exp_alerts: []
  - name: SentinelTwoMasters is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x13
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x13
      - series: driftwatch_findings{job="driftwatch", instance="a", check="shard-at-risk", reason="two-masters", target="storage"}
        values: 0+1x1 1 0+1x1 1+0x1 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="shard-at-risk", reason="two-masters", target="storage", finding_id="c1bbd442cdef", alert="SentinelTwoMasters", severity="critical", redis_group="storage", shard="shard01", culprit="shard01", place="storage"}
        values: _x1 0+0x1 stale 0+0x2 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="shard-at-risk", reason="two-masters", target="storage", finding_id="c1bbd442cdef", alert="SentinelTwoMasters", severity="critical", redis_group="storage", shard="shard01", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1+0x1 stale 1+0x2 stale _x6
    promql_expr_test:
      - eval_time: 3m
        expr: count_over_time(ALERTS{alertname="SentinelTwoMasters", alertstate="firing"}[3m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 3m
        alertname: SentinelTwoMasters
        exp_alerts: []
      - eval_time: 6m
        alertname: SentinelTwoMasters
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              severity: critical
            exp_annotations:
              summary: Shard shard01 of storage has two masters
              description: Whatever clients write to the second master will be lost. A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelTwoMasters.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 13m
        alertname: SentinelTwoMasters
        exp_alerts: []
  - name: SentinelMasterIsReplica is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="shard-at-risk", reason="master-is-replica", target="storage"}
        values: 0+1x1 0+1x1 1 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="shard-at-risk", reason="master-is-replica", target="storage", finding_id="c1c121675992", alert="SentinelMasterIsReplica", severity="critical", redis_group="storage", shard="shard01", culprit="shard01", place="storage"}
        values: _x1 0 stale 0+0x1 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="shard-at-risk", reason="master-is-replica", target="storage", finding_id="c1c121675992", alert="SentinelMasterIsReplica", severity="critical", redis_group="storage", shard="shard01", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1 stale 1+0x1 stale _x6
    promql_expr_test:
      - eval_time: 2m
        expr: count_over_time(ALERTS{alertname="SentinelMasterIsReplica", alertstate="firing"}[2m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 2m
        alertname: SentinelMasterIsReplica
        exp_alerts: []
      - eval_time: 4m
        alertname: SentinelMasterIsReplica
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              severity: critical
            exp_annotations:
              summary: Shard shard01 of storage has a master that is a replica
              description: Writes to the server that Sentinel names as the master fail or are lost. A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelMasterIsReplica.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 11m
        alertname: SentinelMasterIsReplica
        exp_alerts: []
  - name: SentinelWritesRefused is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="shard-at-risk", reason="writes-refused", target="storage"}
        values: 0+1x1 0+1x1 1 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="shard-at-risk", reason="writes-refused", target="storage", finding_id="af1ee8207229", alert="SentinelWritesRefused", severity="critical", redis_group="storage", shard="shard01", culprit="shard01", place="storage"}
        values: _x1 0 stale 0+0x1 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="shard-at-risk", reason="writes-refused", target="storage", finding_id="af1ee8207229", alert="SentinelWritesRefused", severity="critical", redis_group="storage", shard="shard01", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1 stale 1+0x1 stale _x6
    promql_expr_test:
      - eval_time: 2m
        expr: count_over_time(ALERTS{alertname="SentinelWritesRefused", alertstate="firing"}[2m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 2m
        alertname: SentinelWritesRefused
        exp_alerts: []
      - eval_time: 4m
        alertname: SentinelWritesRefused
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              severity: critical
            exp_annotations:
              summary: Shard shard01 of storage refuses writes
              description: Its master answers Sentinel, so no failover will come. A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelWritesRefused.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 11m
        alertname: SentinelWritesRefused
        exp_alerts: []
  - name: SentinelMasterRestartedEmpty is quiet on a subject that is well, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x10
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x10
      - series: driftwatch_findings{job="driftwatch", instance="a", check="shard-at-risk", reason="restarted-empty", target="storage"}
        values: 0+0x2 1 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="shard-at-risk", reason="restarted-empty", target="storage", finding_id="9447b9f137c4", alert="SentinelMasterRestartedEmpty", severity="critical", redis_group="storage", shard="shard01", culprit="shard01", place="storage"}
        values: _x3 0 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="shard-at-risk", reason="restarted-empty", target="storage", finding_id="9447b9f137c4", alert="SentinelMasterRestartedEmpty", severity="critical", redis_group="storage", shard="shard01", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x3 1 stale _x6
    promql_expr_test:
      - eval_time: 2m
        expr: count_over_time(ALERTS{alertname="SentinelMasterRestartedEmpty", alertstate="firing"}[2m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 2m
        alertname: SentinelMasterRestartedEmpty
        exp_alerts: []
      - eval_time: 3m
        alertname: SentinelMasterRestartedEmpty
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              severity: critical
            exp_annotations:
              summary: Shard shard01 of storage has lost its data in a restart
              description: The master restarted too quickly for a failover, and came back without most of its keys. Its replicas copy that. A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelMasterRestartedEmpty.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 10m
        alertname: SentinelMasterRestartedEmpty
        exp_alerts: []
  - name: SentinelShardFlapping is quiet on a failover and one back, and then five that are planned, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x49
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x49
      - series: driftwatch_sentinel_reachable_sentinels{job="driftwatch", instance="a", redis_group="storage"}
        values: 3+0x49
      - series: driftwatch_sentinel_failovers_total{job="driftwatch", instance="a", redis_group="storage", shard="shard01"}
        values: 0+1x7 7+1x4 11+0x36
      - series: driftwatch_sentinel_config_epoch{job="driftwatch", instance="a", redis_group="storage", shard="shard01"}
        values: 0+1x7 7+1x4 11+0x36
      - series: driftwatch_sentinel_unplanned_config_epoch{job="driftwatch", instance="a", redis_group="storage", shard="shard01"}
        values: 0+1x2 2+0x5 3+1x3 6+0x36
      - series: driftwatch_sentinel_server_info{job="driftwatch", instance="a", redis_group="storage", shard="shard01", redis_server="127.0.0.12:6379", role="master"}
        values: 1+0x2 stale _x4 1+0x41
      - series: driftwatch_sentinel_last_failover_info{job="driftwatch", instance="a", redis_group="storage", shard="shard01", from="127.0.0.11:6379", to="127.0.0.12:6379"}
        values: 1+0x2 stale _x4 1+0x41
      - series: driftwatch_sentinel_last_failover_timestamp_seconds{job="driftwatch", instance="a", redis_group="storage", shard="shard01"}
        values: 0+1x2 stale _x4 2+1x4 6+0x36
    promql_expr_test:
      - eval_time: 8m
        expr: count_over_time(ALERTS{alertname="SentinelShardFlapping", alertstate="firing"}[8m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 8m
        alertname: SentinelShardFlapping
        exp_alerts: []
      - eval_time: 12m
        alertname: SentinelShardFlapping
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              severity: critical
            exp_annotations:
              summary: Shard shard01 of storage keeps failing over
              description: It has had 3 or more unplanned failovers in a short time. Each drops connections and can lose writes.
              command: driftwatch check
              runbook_url: runbooks/SentinelShardFlapping.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 49m
        alertname: SentinelShardFlapping
        exp_alerts: []
  - name: SentinelTooFewReplicas is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="shard-at-risk", reason="too-few-replicas", target="storage"}
        values: 0+1x1 1+0x8 0+1x1 1+0x9 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="shard-at-risk", reason="too-few-replicas", target="storage", finding_id="cda261aec107", alert="SentinelTooFewReplicas", severity="warning", redis_group="storage", shard="shard01", culprit="shard01", place="storage"}
        values: _x1 0+0x9 stale 0+0x10 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="shard-at-risk", reason="too-few-replicas", target="storage", finding_id="cda261aec107", alert="SentinelTooFewReplicas", severity="warning", redis_group="storage", shard="shard01", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1+0x9 stale 1+0x10 stale _x6
    promql_expr_test:
      - eval_time: 11m
        expr: count_over_time(ALERTS{alertname="SentinelTooFewReplicas", alertstate="firing"}[11m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 11m
        alertname: SentinelTooFewReplicas
        exp_alerts: []
      - eval_time: 22m
        alertname: SentinelTooFewReplicas
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              severity: warning
            exp_annotations:
              summary: Shard shard01 of storage has fewer live replicas than expected
              description: It survives fewer failures than planned. Start the missing replicas, or change expect.replicas. A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelTooFewReplicas.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 29m
        alertname: SentinelTooFewReplicas
        exp_alerts: []
  - name: SentinelUnexpectedSentinels is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="shard-at-risk", reason="unexpected-sentinels", target="storage"}
        values: 0+1x1 1+0x8 0+1x1 1+0x9 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="shard-at-risk", reason="unexpected-sentinels", target="storage", finding_id="5c8a2fb87316", alert="SentinelUnexpectedSentinels", severity="warning", redis_group="storage", shard="shard01", culprit="shard01", place="storage"}
        values: _x1 0+0x9 stale 0+0x10 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="shard-at-risk", reason="unexpected-sentinels", target="storage", finding_id="5c8a2fb87316", alert="SentinelUnexpectedSentinels", severity="warning", redis_group="storage", shard="shard01", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1+0x9 stale 1+0x10 stale _x6
    promql_expr_test:
      - eval_time: 11m
        expr: count_over_time(ALERTS{alertname="SentinelUnexpectedSentinels", alertstate="firing"}[11m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 11m
        alertname: SentinelUnexpectedSentinels
        exp_alerts: []
      - eval_time: 22m
        alertname: SentinelUnexpectedSentinels
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              severity: warning
            exp_annotations:
              summary: Shard shard01 of storage has more or fewer live sentinels than expected
              description: With fewer, the quorum is at risk. With more, another installation may have joined this one. A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelUnexpectedSentinels.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 29m
        alertname: SentinelUnexpectedSentinels
        exp_alerts: []
  - name: SentinelReplicaUnsynced is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x39
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x39
      - series: driftwatch_findings{job="driftwatch", instance="a", check="replica-degraded", reason="never-synced", target="storage"}
        values: 0+1x1 1+0x13 0+1x1 1+0x14 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="replica-degraded", reason="link-down", target="storage"}
        values: 0+0x39
      - series: driftwatch_findings{job="driftwatch", instance="a", check="replica-degraded", reason="lagging", target="storage"}
        values: 0+0x39
      - series: driftwatch_findings{job="driftwatch", instance="a", check="replica-degraded", reason="wrong-master", target="storage"}
        values: 0+0x39
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="replica-degraded", reason="never-synced", target="storage", finding_id="60a1bdbf9466", alert="SentinelReplicaUnsynced", severity="warning", redis_group="storage", shard="shard01", redis_server="127.0.0.11:6379", culprit="shard01", place="storage / 127.0.0.11:6379"}
        values: _x1 0+0x14 stale 0+0x15 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="replica-degraded", reason="never-synced", target="storage", finding_id="60a1bdbf9466", alert="SentinelReplicaUnsynced", severity="warning", redis_group="storage", shard="shard01", redis_server="127.0.0.11:6379", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1+0x14 stale 1+0x15 stale _x6
    promql_expr_test:
      - eval_time: 16m
        expr: count_over_time(ALERTS{alertname="SentinelReplicaUnsynced", alertstate="firing"}[16m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 16m
        alertname: SentinelReplicaUnsynced
        exp_alerts: []
      - eval_time: 32m
        alertname: SentinelReplicaUnsynced
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              redis_server: 127.0.0.11:6379
              reason: never-synced
              severity: warning
            exp_annotations:
              summary: Shard shard01 of storage has a replica that has never synced
              description: A failover could promote 127.0.0.11:6379, and the other servers would then copy its empty or old data. A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelReplicaUnsynced.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 39m
        alertname: SentinelReplicaUnsynced
        exp_alerts: []
  - name: SentinelReplicaDegraded is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="replica-degraded", reason="never-synced", target="storage"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="replica-degraded", reason="link-down", target="storage"}
        values: 0+1x1 1+0x8 0+1x1 1+0x9 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="replica-degraded", reason="lagging", target="storage"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="replica-degraded", reason="wrong-master", target="storage"}
        values: 0+0x29
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="replica-degraded", reason="link-down", target="storage", finding_id="089668caf097", alert="SentinelReplicaDegraded", severity="warning", redis_group="storage", shard="shard01", redis_server="127.0.0.11:6379", culprit="shard01", place="storage / 127.0.0.11:6379"}
        values: _x1 0+0x9 stale 0+0x10 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="replica-degraded", reason="link-down", target="storage", finding_id="089668caf097", alert="SentinelReplicaDegraded", severity="warning", redis_group="storage", shard="shard01", redis_server="127.0.0.11:6379", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1+0x9 stale 1+0x10 stale _x6
    promql_expr_test:
      - eval_time: 11m
        expr: count_over_time(ALERTS{alertname="SentinelReplicaDegraded", alertstate="firing"}[11m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 11m
        alertname: SentinelReplicaDegraded
        exp_alerts: []
      - eval_time: 22m
        alertname: SentinelReplicaDegraded
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              redis_server: 127.0.0.11:6379
              reason: link-down
              severity: warning
            exp_annotations:
              summary: Shard shard01 of storage has a replica that is out of sync (link-down)
              description: 127.0.0.11:6379 answers, but serves old data or that of another server. A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelReplicaDegraded.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 29m
        alertname: SentinelReplicaDegraded
        exp_alerts: []
  - name: SentinelNextFailoverAtRisk is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x39
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x39
      - series: driftwatch_findings{job="driftwatch", instance="a", check="next-failover", reason="locked-out", target="storage"}
        values: 0+1x1 1+0x13 0+1x1 1+0x14 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="next-failover", reason="locked-out", target="storage", finding_id="b65835ba39dc", alert="SentinelNextFailoverAtRisk", severity="warning", redis_group="storage", shard="shard01", redis_server="127.0.0.11:6379", sentinel="some-sentinel", culprit="shard01", place="storage / 127.0.0.11:6379 / some-sentinel"}
        values: _x1 0+0x14 stale 0+0x15 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="next-failover", reason="locked-out", target="storage", finding_id="b65835ba39dc", alert="SentinelNextFailoverAtRisk", severity="warning", redis_group="storage", shard="shard01", redis_server="127.0.0.11:6379", sentinel="some-sentinel", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1+0x14 stale 1+0x15 stale _x6
    promql_expr_test:
      - eval_time: 16m
        expr: count_over_time(ALERTS{alertname="SentinelNextFailoverAtRisk", alertstate="firing"}[16m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 16m
        alertname: SentinelNextFailoverAtRisk
        exp_alerts: []
      - eval_time: 32m
        alertname: SentinelNextFailoverAtRisk
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              redis_server: 127.0.0.11:6379
              sentinel: some-sentinel
              reason: locked-out
              severity: warning
            exp_annotations:
              summary: Shard shard01 of storage may not survive its next failover (locked-out)
              description: A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelNextFailoverAtRisk.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 39m
        alertname: SentinelNextFailoverAtRisk
        exp_alerts: []
  - name: SentinelServerClaimedTwice is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x13
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x13
      - series: driftwatch_findings{job="driftwatch", instance="a", check="next-failover", reason="claimed-twice", target="storage"}
        values: 0+1x1 1 0+1x1 1+0x1 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="next-failover", reason="claimed-twice", target="storage", finding_id="fc8b7346efc8", alert="SentinelServerClaimedTwice", severity="critical", redis_group="storage", shard="shard01", redis_server="127.0.0.11:6379", culprit="shard01", place="storage / 127.0.0.11:6379"}
        values: _x1 0+0x1 stale 0+0x2 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="next-failover", reason="claimed-twice", target="storage", finding_id="fc8b7346efc8", alert="SentinelServerClaimedTwice", severity="critical", redis_group="storage", shard="shard01", redis_server="127.0.0.11:6379", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1+0x1 stale 1+0x2 stale _x6
    promql_expr_test:
      - eval_time: 3m
        expr: count_over_time(ALERTS{alertname="SentinelServerClaimedTwice", alertstate="firing"}[3m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 3m
        alertname: SentinelServerClaimedTwice
        exp_alerts: []
      - eval_time: 6m
        alertname: SentinelServerClaimedTwice
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              redis_server: 127.0.0.11:6379
              reason: claimed-twice
              severity: critical
            exp_annotations:
              summary: Shard shard01 of storage shares the server 127.0.0.11:6379 with another shard
              description: A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelServerClaimedTwice.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 13m
        alertname: SentinelServerClaimedTwice
        exp_alerts: []
  - name: SentinelClientsMissMaster is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x15
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x15
      - series: driftwatch_findings{job="driftwatch", instance="a", check="shard-access", reason="writes-to-replica", target="storage"}
        values: 0+1x1 1+0x1 0+1x1 1+0x2 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="shard-access", reason="writes-to-replica", target="storage", finding_id="8d50ca2e98a2", alert="SentinelClientsMissMaster", severity="critical", redis_group="storage", shard="shard01", redis_server="127.0.0.11:6379", culprit="shard01", place="storage / 127.0.0.11:6379"}
        values: _x1 0+0x2 stale 0+0x3 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="shard-access", reason="writes-to-replica", target="storage", finding_id="8d50ca2e98a2", alert="SentinelClientsMissMaster", severity="critical", redis_group="storage", shard="shard01", redis_server="127.0.0.11:6379", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1+0x2 stale 1+0x3 stale _x6
    promql_expr_test:
      - eval_time: 4m
        expr: count_over_time(ALERTS{alertname="SentinelClientsMissMaster", alertstate="firing"}[4m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 4m
        alertname: SentinelClientsMissMaster
        exp_alerts: []
      - eval_time: 8m
        alertname: SentinelClientsMissMaster
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              redis_server: 127.0.0.11:6379
              reason: writes-to-replica
              severity: critical
            exp_annotations:
              summary: Clients of shard01 of storage do not reach the master (writes-to-replica)
              description: A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelClientsMissMaster.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 15m
        alertname: SentinelClientsMissMaster
        exp_alerts: []
  - name: SentinelLoopbackAddress is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="shard-access", reason="loopback-address", target="storage"}
        values: 0+1x1 1+0x3 0+1x1 1+0x4 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="shard-access", reason="loopback-address", target="storage", finding_id="b2a7f58e8d56", alert="SentinelLoopbackAddress", severity="warning", redis_group="storage", shard="shard01", culprit="shard01", place="storage"}
        values: _x1 0+0x4 stale 0+0x5 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="shard-access", reason="loopback-address", target="storage", finding_id="b2a7f58e8d56", alert="SentinelLoopbackAddress", severity="warning", redis_group="storage", shard="shard01", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1+0x4 stale 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 6m
        expr: count_over_time(ALERTS{alertname="SentinelLoopbackAddress", alertstate="firing"}[6m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 6m
        alertname: SentinelLoopbackAddress
        exp_alerts: []
      - eval_time: 12m
        alertname: SentinelLoopbackAddress
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              severity: warning
            exp_annotations:
              summary: Shard shard01 of storage has a master at a loopback address
              description: A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelLoopbackAddress.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 19m
        alertname: SentinelLoopbackAddress
        exp_alerts: []
  - name: SentinelShardMissing is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x13
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x13
      - series: driftwatch_findings{job="driftwatch", instance="a", check="shard-at-risk", reason="shard-missing", target="storage"}
        values: 0+1x1 1 0+1x1 1+0x1 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="shard-at-risk", reason="shard-missing", target="storage", finding_id="8eb0b7e7ed5f", alert="SentinelShardMissing", severity="critical", redis_group="storage", shard="shard01", culprit="shard01", place="storage"}
        values: _x1 0+0x1 stale 0+0x2 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="shard-at-risk", reason="shard-missing", target="storage", finding_id="8eb0b7e7ed5f", alert="SentinelShardMissing", severity="critical", redis_group="storage", shard="shard01", check_scope="shard01", vars="var-redis_group=storage&var-shard=shard01", note="A note."}
        values: _x1 1+0x1 stale 1+0x2 stale _x6
    promql_expr_test:
      - eval_time: 3m
        expr: count_over_time(ALERTS{alertname="SentinelShardMissing", alertstate="firing"}[3m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 3m
        alertname: SentinelShardMissing
        exp_alerts: []
      - eval_time: 6m
        alertname: SentinelShardMissing
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              severity: critical
            exp_annotations:
              summary: No sentinel of storage monitors shard01
              description: Clients that ask Sentinel find no master, and no failover can happen. A note.
              command: driftwatch check
              runbook_url: runbooks/SentinelShardMissing.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 13m
        alertname: SentinelShardMissing
        exp_alerts: []
  - name: SentinelFailover is quiet on a failover of long ago, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x32
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x32
      - series: driftwatch_sentinel_reachable_sentinels{job="driftwatch", instance="a", redis_group="storage"}
        values: 3+0x32
      - series: driftwatch_sentinel_failovers_total{job="driftwatch", instance="a", redis_group="storage", shard="shard01"}
        values: 0+0x16 1+1x3 4+0x11
      - series: driftwatch_sentinel_config_epoch{job="driftwatch", instance="a", redis_group="storage", shard="shard01"}
        values: 0+0x16 1+1x3 4+0x11
      - series: driftwatch_sentinel_unplanned_config_epoch{job="driftwatch", instance="a", redis_group="storage", shard="shard01"}
        values: 0+0x16 1+1x3 4+0x11
      - series: driftwatch_sentinel_server_info{job="driftwatch", instance="a", redis_group="storage", shard="shard01", redis_server="127.0.0.12:6379", role="master"}
        values: 1+0x32
      - series: driftwatch_sentinel_last_failover_info{job="driftwatch", instance="a", redis_group="storage", shard="shard01", from="127.0.0.11:6379", to="127.0.0.12:6379"}
        values: 1+0x32
      - series: driftwatch_sentinel_last_failover_timestamp_seconds{job="driftwatch", instance="a", redis_group="storage", shard="shard01"}
        values: 0+0x16 1+1x3 4+0x11
    promql_expr_test:
      - eval_time: 16m
        expr: count_over_time(ALERTS{alertname="SentinelFailover", alertstate="firing"}[16m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 16m
        alertname: SentinelFailover
        exp_alerts: []
      - eval_time: 20m
        alertname: SentinelFailover
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              from: 127.0.0.11:6379
              to: 127.0.0.12:6379
              severity: warning
            exp_annotations:
              summary: Shard shard01 of storage failed over to 127.0.0.12:6379
              description: The master was 127.0.0.11:6379. Nothing shows that it was planned. Writes that had not reached the new master are lost. Check that the shard has a replica left, and that the proxies use the new master.
              command: driftwatch check
              runbook_url: runbooks/SentinelFailover.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 32m
        alertname: SentinelFailover
        exp_alerts: []
  - name: SentinelFailoverAborted is quiet on a failover that succeeds, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x23
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x23
      - series: driftwatch_sentinel_reachable_sentinels{job="driftwatch", instance="a", redis_group="storage"}
        values: 3+0x23
      - series: driftwatch_sentinel_failovers_total{job="driftwatch", instance="a", redis_group="storage", shard="shard01"}
        values: 0+0x23
      - series: driftwatch_sentinel_failover_aborts_total{job="driftwatch", instance="a", redis_group="storage", shard="shard01", reason="no-good-slave"}
        values: 0+0x2 1+1x3 4+0x16
      - series: driftwatch_sentinel_config_epoch{job="driftwatch", instance="a", redis_group="storage", shard="shard01"}
        values: _x1 1 stale _x21
    promql_expr_test:
      - eval_time: 2m
        expr: count_over_time(ALERTS{alertname="SentinelFailoverAborted", alertstate="firing"}[2m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 2m
        alertname: SentinelFailoverAborted
        exp_alerts: []
      - eval_time: 6m
        alertname: SentinelFailoverAborted
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              reason: no-good-slave
              severity: warning
            exp_annotations:
              summary: Shard shard01 of storage had a failover aborted (no-good-slave)
              description: Sentinel tried to replace the master and gave up. It tries again while the master is down.
              command: driftwatch check
              runbook_url: runbooks/SentinelFailoverAborted.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 23m
        alertname: SentinelFailoverAborted
        exp_alerts: []
  - name: SentinelGroupUnreachable is quiet on one sentinel left, and then a wrong password, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x21
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x21
      - series: driftwatch_sentinel_reachable_sentinels{job="driftwatch", instance="a", redis_group="storage"}
        values: 3 1+0x4 0+0x4 3 0+0x2 3+0x6
      - series: driftwatch_sentinel_login_failed_sentinels{job="driftwatch", instance="a", redis_group="storage"}
        values: 0+0x5 3+0x4 0+0x10
    promql_expr_test:
      - eval_time: 11m
        expr: count_over_time(ALERTS{alertname="SentinelGroupUnreachable", alertstate="firing"}[11m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 11m
        alertname: SentinelGroupUnreachable
        exp_alerts: []
      - eval_time: 14m
        alertname: SentinelGroupUnreachable
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              severity: critical
            exp_annotations:
              summary: No sentinel of storage answers
              description: If they are down, clients cannot find their masters and no failover can happen.
              command: driftwatch check
              runbook_url: runbooks/SentinelGroupUnreachable.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage
      - eval_time: 21m
        alertname: SentinelGroupUnreachable
        exp_alerts: []
  - name: DriftwatchLoginFailed is quiet on sentinels that do not answer, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x21
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x21
      - series: driftwatch_sentinel_reachable_sentinels{job="driftwatch", instance="a", redis_group="storage"}
        values: 3 0+0x9 3 0+0x2 3+0x6
      - series: driftwatch_sentinel_login_failed_sentinels{job="driftwatch", instance="a", redis_group="storage"}
        values: 0+0x11 3+0x2 0+0x6
    promql_expr_test:
      - eval_time: 11m
        expr: count_over_time(ALERTS{alertname="DriftwatchLoginFailed", alertstate="firing"}[11m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 11m
        alertname: DriftwatchLoginFailed
        exp_alerts: []
      - eval_time: 14m
        alertname: DriftwatchLoginFailed
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              severity: warning
            exp_annotations:
              summary: driftwatch cannot log in to the sentinels of storage
              description: The group is not being checked, but it may be up. Check passwordFile, the ACL and the certificates.
              command: driftwatch check
              runbook_url: runbooks/DriftwatchLoginFailed.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage
      - eval_time: 21m
        alertname: DriftwatchLoginFailed
        exp_alerts: []
  - name: SentinelReplicaDown is quiet on a master that is down, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x34
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x34
      - series: driftwatch_sentinel_reachable_sentinels{job="driftwatch", instance="a", redis_group="storage"}
        values: 3+0x34
      - series: driftwatch_sentinel_failovers_total{job="driftwatch", instance="a", redis_group="storage", shard="shard01"}
        values: 0+0x34
      - series: driftwatch_sentinel_server_info{job="driftwatch", instance="a", redis_group="storage", shard="shard01", redis_server="127.0.0.11:6379", role="master"}
        values: 1+0x34
      - series: driftwatch_sentinel_server_state_info{job="driftwatch", instance="a", redis_group="storage", shard="shard01", redis_server="127.0.0.11:6379", state="up"}
        values: 1 stale _x14 1+0x18
      - series: driftwatch_sentinel_server_state_info{job="driftwatch", instance="a", redis_group="storage", shard="shard01", redis_server="127.0.0.12:6379", state="up"}
        values: 1 stale _x14 1 stale _x10 1+0x6
      - series: driftwatch_sentinel_server_state_info{job="driftwatch", instance="a", redis_group="storage", shard="shard01", redis_server="127.0.0.11:6379", state="down"}
        values: _x1 1+0x14 stale _x18
      - series: driftwatch_sentinel_server_state_info{job="driftwatch", instance="a", redis_group="storage", shard="shard01", redis_server="127.0.0.12:6379", state="link-down"}
        values: _x1 1+0x14 stale _x18
      - series: driftwatch_sentinel_server_state_info{job="driftwatch", instance="a", redis_group="storage", shard="shard01", redis_server="127.0.0.12:6379", state="down"}
        values: _x17 1+0x10 stale _x6
    promql_expr_test:
      - eval_time: 16m
        expr: count_over_time(ALERTS{alertname="SentinelReplicaDown", alertstate="firing"}[16m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 16m
        alertname: SentinelReplicaDown
        exp_alerts: []
      - eval_time: 27m
        alertname: SentinelReplicaDown
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              shard: shard01
              redis_server: 127.0.0.12:6379
              severity: info
            exp_annotations:
              summary: Shard shard01 of storage has lost its replica 127.0.0.12:6379
              description: Most sentinels mark it as down (s_down). If it was replaced at a new address, run SENTINEL RESET as the runbook says.
              command: driftwatch check
              runbook_url: runbooks/SentinelReplicaDown.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage&var-shard=shard01
      - eval_time: 34m
        alertname: SentinelReplicaDown
        exp_alerts: []
  - name: SentinelEventsUnheard is quiet on a sentinel that is down, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x44
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x44
      - series: driftwatch_sentinel_reachable_sentinels{job="driftwatch", instance="a", redis_group="storage"}
        values: 3+0x44
      - series: driftwatch_sentinel_up{job="driftwatch", instance="a", redis_group="storage", sentinel="sentinel-0:26379"}
        values: 1 0+0x19 1+0x23
      - series: driftwatch_sentinel_subscribed{job="driftwatch", instance="a", redis_group="storage", sentinel="sentinel-0:26379"}
        values: 1 0+0x19 1 0+0x15 1+0x6
    promql_expr_test:
      - eval_time: 21m
        expr: count_over_time(ALERTS{alertname="SentinelEventsUnheard", alertstate="firing"}[21m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 21m
        alertname: SentinelEventsUnheard
        exp_alerts: []
      - eval_time: 37m
        alertname: SentinelEventsUnheard
        exp_alerts:
          - exp_labels:
              job: driftwatch
              redis_group: storage
              sentinel: sentinel-0:26379
              severity: warning
            exp_annotations:
              summary: driftwatch cannot subscribe to the sentinel sentinel-0:26379 of storage
              description: Failovers that this sentinel aborts are not reported. Its ACL is the usual cause.
              command: driftwatch check
              runbook_url: runbooks/SentinelEventsUnheard.md
              dashboard_url: d/driftwatch-sentinel?var-cluster=All&var-job=driftwatch&var-redis_group=storage
      - eval_time: 44m
        alertname: SentinelEventsUnheard
        exp_alerts: []
