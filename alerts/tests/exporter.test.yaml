# Run with `promtool test rules`. Written from test/bundle/cases/ by `npx vitest run --project unit --update`.
rule_files:
  - ../driftwatch.rules.yaml
evaluation_interval: 1m
tests:
  - name: DriftwatchSourceDown is quiet on a restart of the source, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x18
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x18
      - series: driftwatch_source_up{job="driftwatch", instance="a", source="kubernetes", target="east"}
        values: 1 0+0x3 1 0+0x5 1+0x6
    promql_expr_test:
      - eval_time: 5m
        expr: count_over_time(ALERTS{alertname="DriftwatchSourceDown", alertstate="firing"}[5m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 5m
        alertname: DriftwatchSourceDown
        exp_alerts: []
      - eval_time: 11m
        alertname: DriftwatchSourceDown
        exp_alerts:
          - exp_labels:
              job: driftwatch
              source: kubernetes
              target: east
              severity: warning
            exp_annotations:
              summary: driftwatch cannot read the kubernetes source east
              description: No driftwatch instance can read east, so what depends on it is not being checked. The status page gives the cause.
              command: driftwatch check
              runbook_url: runbooks/DriftwatchSourceDown.md
              dashboard_url: d/driftwatch-exporter?var-cluster=All&var-job=driftwatch
      - eval_time: 18m
        alertname: DriftwatchSourceDown
        exp_alerts: []
  - name: DriftwatchSourceFlapping is quiet on one failure, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x73
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x73
      - series: driftwatch_source_up{job="driftwatch", instance="a", source="kubernetes", target="east"}
        values: 1+0x73
      - series: driftwatch_source_failures_total{job="driftwatch", instance="a", source="kubernetes", target="east"}
        values: 0+1x1 1+2x4 9+0x66
    promql_expr_test:
      - eval_time: 2m
        expr: count_over_time(ALERTS{alertname="DriftwatchSourceFlapping", alertstate="firing"}[2m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 2m
        alertname: DriftwatchSourceFlapping
        exp_alerts: []
      - eval_time: 6m
        alertname: DriftwatchSourceFlapping
        exp_alerts:
          - exp_labels:
              job: driftwatch
              source: kubernetes
              target: east
              severity: warning
            exp_annotations:
              summary: The kubernetes source east keeps failing
              description: It has gone down 4 or more times, and each time what depends on it was not checked. The status page gives the last error.
              command: driftwatch check
              runbook_url: runbooks/DriftwatchSourceFlapping.md
              dashboard_url: d/driftwatch-exporter?var-cluster=All&var-job=driftwatch
      - eval_time: 73m
        alertname: DriftwatchSourceFlapping
        exp_alerts: []
  - name: DriftwatchCheckCrashed is quiet on a crash on an object that soon goes, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x18
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x18
      - series: driftwatch_evaluation_success{job="driftwatch", instance="a", kind="workspaces", target="east"}
        values: 1 0+0x3 1 0+0x5 1+0x6
      - series: driftwatch_check_crashed{job="driftwatch", instance="a", kind="workspaces", target="east", check="post-start"}
        values: _x6 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 5m
        expr: count_over_time(ALERTS{alertname="DriftwatchCheckCrashed", alertstate="firing"}[5m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 5m
        alertname: DriftwatchCheckCrashed
        exp_alerts: []
      - eval_time: 11m
        alertname: DriftwatchCheckCrashed
        exp_alerts:
          - exp_labels:
              job: driftwatch
              kind: workspaces
              target: east
              check: post-start
              severity: warning
            exp_annotations:
              summary: driftwatch crashes on post-start of the workspaces target east
              description: This is a bug in driftwatch. Those checks raise no new alert, and their alerts stay as they are. The log has the stack trace.
              command: driftwatch check
              runbook_url: runbooks/DriftwatchCheckCrashed.md
              dashboard_url: d/driftwatch-exporter?var-cluster=All&var-job=driftwatch
      - eval_time: 18m
        alertname: DriftwatchCheckCrashed
        exp_alerts: []
  - name: DriftwatchMissing is quiet on a restart, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1 0+0x3 1 0+0x5 1+0x6
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1 stale _x3 1 stale _x5 1+0x6
    promql_expr_test:
      - eval_time: 5m
        expr: count_over_time(ALERTS{alertname="DriftwatchMissing", alertstate="firing"}[5m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 5m
        alertname: DriftwatchMissing
        exp_alerts: []
      - eval_time: 11m
        alertname: DriftwatchMissing
        exp_alerts:
          - exp_labels:
              job: driftwatch
              severity: critical
            exp_annotations:
              summary: No driftwatch instance can be scraped
              description: 'Nothing is being checked: no new alert can fire, and those that are firing stay as they are.'
              command: kubectl get pods --all-namespaces -l app.kubernetes.io/name=driftwatch -o wide
              runbook_url: runbooks/DriftwatchMissing.md
              dashboard_url: d/driftwatch-exporter?var-cluster=All&var-job=driftwatch
      - eval_time: 18m
        alertname: DriftwatchMissing
        exp_alerts: []
  - name: DriftwatchReplicaDown is quiet on a restart, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1 0+0x9 1 0+0x15 1+0x6
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1 stale _x9 1 stale _x15 1+0x6
      - series: up{job="driftwatch", instance="b"}
        values: 1+0x34
      - series: driftwatch_ready{job="driftwatch", instance="b"}
        values: 1+0x34
    promql_expr_test:
      - eval_time: 11m
        expr: count_over_time(ALERTS{alertname="DriftwatchReplicaDown", alertstate="firing"}[11m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 11m
        alertname: DriftwatchReplicaDown
        exp_alerts: []
      - eval_time: 27m
        alertname: DriftwatchReplicaDown
        exp_alerts:
          - exp_labels:
              job: driftwatch
              instance: a
              severity: warning
            exp_annotations:
              summary: The driftwatch instance a cannot be scraped
              description: a is down. The checks continue while another instance is up.
              command: kubectl get pods --all-namespaces -l app.kubernetes.io/name=driftwatch -o wide
              runbook_url: runbooks/DriftwatchReplicaDown.md
              dashboard_url: d/driftwatch-exporter?var-cluster=All&var-job=driftwatch
      - eval_time: 34m
        alertname: DriftwatchReplicaDown
        exp_alerts: []
  - name: DriftwatchReloadRejected is quiet on a typo that is corrected at once, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x18
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x18
      - series: driftwatch_config_last_reload_successful{job="driftwatch", instance="a"}
        values: 1 0+0x3 1 0+0x5 1+0x6
    promql_expr_test:
      - eval_time: 5m
        expr: count_over_time(ALERTS{alertname="DriftwatchReloadRejected", alertstate="firing"}[5m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 5m
        alertname: DriftwatchReloadRejected
        exp_alerts: []
      - eval_time: 11m
        alertname: DriftwatchReloadRejected
        exp_alerts:
          - exp_labels:
              job: driftwatch
              severity: warning
            exp_annotations:
              summary: driftwatch rejected its new configuration
              description: It still uses the previous one, and will not start again until the file is fixed. The log names the line.
              command: driftwatch --config.check
              runbook_url: runbooks/DriftwatchReloadRejected.md
              dashboard_url: d/driftwatch-exporter?var-cluster=All&var-job=driftwatch
      - eval_time: 18m
        alertname: DriftwatchReloadRejected
        exp_alerts: []
  - name: DriftwatchRulesOutdated is quiet on another patch version, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x24
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x24
      - series: driftwatch_build_info{job="driftwatch", instance="a", version="0.2.0", node_version="20.0.0"}
        values: 1 stale _x9 1 stale _x5 1+0x6
      - series: driftwatch_build_info{job="driftwatch", instance="a", version="0.2.01", node_version="20.0.0"}
        values: _x1 1+0x9 stale _x13
      - series: driftwatch_build_info{job="driftwatch", instance="a", version="0.20.0", node_version="20.0.0"}
        values: _x12 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 11m
        expr: count_over_time(ALERTS{alertname="DriftwatchRulesOutdated", alertstate="firing"}[11m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 11m
        alertname: DriftwatchRulesOutdated
        exp_alerts: []
      - eval_time: 17m
        alertname: DriftwatchRulesOutdated
        exp_alerts:
          - exp_labels:
              job: driftwatch
              version: 0.20.0
              severity: warning
            exp_annotations:
              summary: These rules are for driftwatch 0.2, but 0.20.0 runs
              description: They may read series that are gone, and so miss faults. Load the rules of 0.20.0.
              command: driftwatch version
              runbook_url: runbooks/DriftwatchRulesOutdated.md
              dashboard_url: d/driftwatch-exporter?var-cluster=All&var-job=driftwatch
      - eval_time: 24m
        alertname: DriftwatchRulesOutdated
        exp_alerts: []
  - name: DriftwatchFindingsOmitted is quiet on as many findings as have series, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x15
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x15
      - series: driftwatch_findings{job="driftwatch", instance="a", check="orphaned-workspace", reason="untracked", target="east"}
        values: 0+0x15
      - series: driftwatch_findings{job="driftwatch", instance="a", check="orphaned-workspace", reason="stopped", target="east"}
        values: 0+1x1 1+0x3 0+3x1 3 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="orphaned-workspace", reason="stopped", target="east", finding_id="4a8b9445a2a3", alert="WorkspaceOrphaned", severity="warning", workspace_cluster="east", platform="gitpod", workspace_id="w0", culprit="w0", place="east"}
        values: _x1 0+0x4 stale 0+0x1 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="orphaned-workspace", reason="stopped", target="east", finding_id="4a8b9445a2a3", alert="WorkspaceOrphaned", severity="warning", workspace_cluster="east", platform="gitpod", workspace_id="w0", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod"}
        values: _x1 1+0x4 stale 1+0x1 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="orphaned-workspace", reason="stopped", target="east", finding_id="b2ac5d2a093d", alert="DriftwatchFindingsOmitted", severity="warning", note="2 findings", workspace_cluster="east", platform="gitpod", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod"}
        values: _x7 1+0x1 stale _x6
      - series: driftwatch_unlisted_findings{job="driftwatch", instance="a", check="orphaned-workspace", reason="stopped", severity="warning", target="east", workspace_cluster="east", platform="gitpod"}
        values: _x7 2+0x1 stale _x6
    promql_expr_test:
      - eval_time: 6m
        expr: count_over_time(ALERTS{alertname="DriftwatchFindingsOmitted", alertstate="firing"}[6m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 6m
        alertname: DriftwatchFindingsOmitted
        exp_alerts: []
      - eval_time: 8m
        alertname: DriftwatchFindingsOmitted
        exp_alerts:
          - exp_labels:
              job: driftwatch
              severity: warning
              workspace_cluster: east
              platform: gitpod
              check: orphaned-workspace
              reason: stopped
            exp_annotations:
              summary: No alert names 2 findings of orphaned-workspace (stopped) in east
              description: They are past maxSeries. The status page lists them all.
              command: driftwatch check
              runbook_url: runbooks/DriftwatchFindingsOmitted.md
              dashboard_url: d/driftwatch-exporter?var-cluster=All&var-job=driftwatch
      - eval_time: 15m
        alertname: DriftwatchFindingsOmitted
        exp_alerts: []
