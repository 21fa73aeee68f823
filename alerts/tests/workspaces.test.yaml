# Run with `promtool test rules`. Written from test/bundle/cases/ by `npx vitest run --project unit --update`.
rule_files:
  - ../driftwatch.rules.yaml
evaluation_interval: 1m
tests:
  - name: WorkspaceOrphaned is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x39
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x39
      - series: driftwatch_findings{job="driftwatch", instance="a", check="orphaned-workspace", reason="untracked", target="east"}
        values: 0+1x1 1+0x13 0+1x1 1+0x14 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="orphaned-workspace", reason="stopped", target="east"}
        values: 0+0x39
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="orphaned-workspace", reason="untracked", target="east", finding_id="66750e149571", alert="WorkspaceOrphaned", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", culprit="some-workspace_id", place="east / some-workspace_namespace"}
        values: _x1 0+0x14 stale 0+0x15 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="orphaned-workspace", reason="untracked", target="east", finding_id="66750e149571", alert="WorkspaceOrphaned", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1+0x14 stale 1+0x15 stale _x6
    promql_expr_test:
      - eval_time: 16m
        expr: count_over_time(ALERTS{alertname="WorkspaceOrphaned", alertstate="firing"}[16m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 16m
        alertname: WorkspaceOrphaned
        exp_alerts: []
      - eval_time: 32m
        alertname: WorkspaceOrphaned
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              workspace_id: some-workspace_id
              reason: untracked
              severity: warning
            exp_annotations:
              summary: Workspace some-workspace_id in east/some-workspace_namespace is orphaned (untracked)
              description: gitpod has no record of it. A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspaceOrphaned.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 39m
        alertname: WorkspaceOrphaned
        exp_alerts: []
  - name: WorkspaceBackupFailed is quiet on a subject that is well, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x10
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x10
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-backup", reason="failed", target="east"}
        values: 0+0x2 1 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-backup", reason="node-lost", target="east"}
        values: 0+0x10
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-backup", reason="slow", target="east"}
        values: 0+0x10
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-backup", reason="node-unreachable", target="east"}
        values: 0+0x10
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="workspace-backup", reason="failed", target="east", finding_id="784c42abb5ae", alert="WorkspaceBackupFailed", severity="critical", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", culprit="some-workspace_id", place="east / some-workspace_namespace"}
        values: _x3 0 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="workspace-backup", reason="failed", target="east", finding_id="784c42abb5ae", alert="WorkspaceBackupFailed", severity="critical", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x3 1 stale _x6
    promql_expr_test:
      - eval_time: 2m
        expr: count_over_time(ALERTS{alertname="WorkspaceBackupFailed", alertstate="firing"}[2m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 2m
        alertname: WorkspaceBackupFailed
        exp_alerts: []
      - eval_time: 3m
        alertname: WorkspaceBackupFailed
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              workspace_id: some-workspace_id
              reason: failed
              severity: critical
            exp_annotations:
              summary: Workspace some-workspace_id in east/some-workspace_namespace was not backed up (failed)
              description: Its owner's work since the last backup is on the node alone, if that still exists. A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspaceBackupFailed.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 10m
        alertname: WorkspaceBackupFailed
        exp_alerts: []
  - name: WorkspaceBackupSlow is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-backup", reason="failed", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-backup", reason="node-lost", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-backup", reason="slow", target="east"}
        values: 0+1x1 1+0x3 0+1x1 1+0x4 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-backup", reason="node-unreachable", target="east"}
        values: 0+0x19
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="workspace-backup", reason="slow", target="east", finding_id="2db248d50a32", alert="WorkspaceBackupSlow", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", culprit="some-workspace_id", place="east / some-workspace_namespace"}
        values: _x1 0+0x4 stale 0+0x5 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="workspace-backup", reason="slow", target="east", finding_id="2db248d50a32", alert="WorkspaceBackupSlow", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1+0x4 stale 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 6m
        expr: count_over_time(ALERTS{alertname="WorkspaceBackupSlow", alertstate="firing"}[6m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 6m
        alertname: WorkspaceBackupSlow
        exp_alerts: []
      - eval_time: 12m
        alertname: WorkspaceBackupSlow
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              workspace_id: some-workspace_id
              reason: slow
              severity: warning
            exp_annotations:
              summary: The backup of workspace some-workspace_id in east/some-workspace_namespace does not finish
              description: Until it does, its work exists only on its node. Do not drain the node or remove the finalizer. A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspaceBackupSlow.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 19m
        alertname: WorkspaceBackupSlow
        exp_alerts: []
  - name: WorkspaceBackupAtRisk is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-backup", reason="failed", target="east"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-backup", reason="node-lost", target="east"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-backup", reason="slow", target="east"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-backup", reason="node-unreachable", target="east"}
        values: 0+1x1 0+1x1 1 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="workspace-backup", reason="node-unreachable", target="east", finding_id="9937e8866279", alert="WorkspaceBackupAtRisk", severity="critical", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", node="some-node", culprit="some-workspace_id", place="east / some-workspace_namespace / some-node"}
        values: _x1 0 stale 0+0x1 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="workspace-backup", reason="node-unreachable", target="east", finding_id="9937e8866279", alert="WorkspaceBackupAtRisk", severity="critical", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", node="some-node", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1 stale 1+0x1 stale _x6
    promql_expr_test:
      - eval_time: 2m
        expr: count_over_time(ALERTS{alertname="WorkspaceBackupAtRisk", alertstate="firing"}[2m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 2m
        alertname: WorkspaceBackupAtRisk
        exp_alerts: []
      - eval_time: 4m
        alertname: WorkspaceBackupAtRisk
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              workspace_id: some-workspace_id
              node: some-node
              reason: node-unreachable
              severity: critical
            exp_annotations:
              summary: The work of workspace some-workspace_id in east/some-workspace_namespace is on node some-node, which is not ready
              description: It is not backed up, and is lost if the node is replaced. Keep the node, and bring it back. A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspaceBackupAtRisk.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 11m
        alertname: WorkspaceBackupAtRisk
        exp_alerts: []
  - name: WorkspacePostStartFailing is quiet on one developer who retries a broken hook, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x62
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x62
      - series: driftwatch_workspace_starts_total{job="driftwatch", instance="a", workspace_cluster="east", platform="gitpod"}
        values: 0+10x62
      - series: driftwatch_post_start_failures_total{job="driftwatch", instance="a", workspace_cluster="east", platform="gitpod", reason="timeout"}
        values: 0+9x15 135+9x9 216+0x36
      - series: driftwatch_findings{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east"}
        values: 0+1x1 1+0x13 0+3x1 3+0x7 0+0x36
      - series: driftwatch_findings{job="driftwatch", instance="a", check="post-start", reason="killed", target="east"}
        values: 0+0x62
      - series: driftwatch_findings{job="driftwatch", instance="a", check="post-start", reason="failed", target="east"}
        values: 0+0x62
      - series: driftwatch_findings{job="driftwatch", instance="a", check="post-start", reason="unknown", target="east"}
        values: 0+0x62
      - series: driftwatch_findings{job="driftwatch", instance="a", check="post-start", reason="hung", target="east"}
        values: 0+0x62
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="15f14a0091da", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-0", culprit="ws-0", place="east"}
        values: _x1 0+0x14 stale _x46
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="15f14a0091da", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-0", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod"}
        values: _x1 1+0x14 stale _x46
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="1e2038001cec", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-1", culprit="ws-1", place="east"}
        values: _x17 0+0x2 stale _x42
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="eb9b53245cd1", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-2", culprit="ws-2", place="east"}
        values: _x17 0+0x2 stale _x42
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="0b40560a5a92", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-3", culprit="ws-3", place="east"}
        values: _x17 0+0x2 stale _x42
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="1e2038001cec", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-1", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod"}
        values: _x17 1+0x2 stale _x42
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="eb9b53245cd1", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-2", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod"}
        values: _x17 1+0x2 stale _x42
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="0b40560a5a92", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-3", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod"}
        values: _x17 1+0x2 stale _x42
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="306c05ab29b1", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-4", culprit="ws-4", place="east"}
        values: _x20 0+0x5 stale _x36
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="ba6f29826dff", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-5", culprit="ws-5", place="east"}
        values: _x20 0+0x5 stale _x36
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="a4e347bd05ee", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-6", culprit="ws-6", place="east"}
        values: _x20 0+0x5 stale _x36
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="306c05ab29b1", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-4", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod"}
        values: _x20 1+0x5 stale _x36
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="ba6f29826dff", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-5", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod"}
        values: _x20 1+0x5 stale _x36
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east", finding_id="a4e347bd05ee", alert="WorkspacePostStartFailing", severity="info", workspace_cluster="east", platform="gitpod", workspace_id="ws-6", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod"}
        values: _x20 1+0x5 stale _x36
    promql_expr_test:
      - eval_time: 16m
        expr: count_over_time(ALERTS{alertname="WorkspacePostStartFailing", alertstate="firing"}[16m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 16m
        alertname: WorkspacePostStartFailing
        exp_alerts: []
      - eval_time: 25m
        alertname: WorkspacePostStartFailing
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              severity: warning
            exp_annotations:
              summary: postStart hooks are failing for many gitpod workspaces in east
              description: 'More than 20% of recent starts ended in a failed hook, in 3 or more workspaces. Look for what they share: an image, a registry, a timeout.'
              command: driftwatch check
              runbook_url: runbooks/WorkspacePostStartFailing.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 62m
        alertname: WorkspacePostStartFailing
        exp_alerts: []
  - name: WorkspacePostStartHung is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="post-start", reason="timeout", target="east"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="post-start", reason="killed", target="east"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="post-start", reason="failed", target="east"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="post-start", reason="unknown", target="east"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="post-start", reason="hung", target="east"}
        values: 0+1x1 1+0x8 0+1x1 1+0x9 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="post-start", reason="hung", target="east", finding_id="b3157db16964", alert="WorkspacePostStartHung", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", culprit="some-workspace_id", place="east / some-workspace_namespace"}
        values: _x1 0+0x9 stale 0+0x10 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="post-start", reason="hung", target="east", finding_id="b3157db16964", alert="WorkspacePostStartHung", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1+0x9 stale 1+0x10 stale _x6
    promql_expr_test:
      - eval_time: 11m
        expr: count_over_time(ALERTS{alertname="WorkspacePostStartHung", alertstate="firing"}[11m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 11m
        alertname: WorkspacePostStartHung
        exp_alerts: []
      - eval_time: 22m
        alertname: WorkspacePostStartHung
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              workspace_id: some-workspace_id
              reason: hung
              severity: info
            exp_annotations:
              summary: The postStart hook of workspace some-workspace_id in east/some-workspace_namespace hangs
              description: The workspace cannot start, and its pod cannot be deleted, until the hook returns. A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspacePostStartHung.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 29m
        alertname: WorkspacePostStartHung
        exp_alerts: []
  - name: WorkspaceStuckTerminating is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-terminating", reason="node-unreachable", target="east"}
        values: 0+1x1 1+0x8 0+1x1 1+0x9 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-terminating", reason="post-start", target="east"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-terminating", reason="finalizer", target="east"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-terminating", reason="unknown", target="east"}
        values: 0+0x29
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="stuck-terminating", reason="node-unreachable", target="east", finding_id="a4f877764dc6", alert="WorkspaceStuckTerminating", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", workspace_pod="some-workspace_pod", culprit="some-workspace_id", place="east / some-workspace_namespace / some-workspace_pod"}
        values: _x1 0+0x9 stale 0+0x10 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="stuck-terminating", reason="node-unreachable", target="east", finding_id="a4f877764dc6", alert="WorkspaceStuckTerminating", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", workspace_pod="some-workspace_pod", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1+0x9 stale 1+0x10 stale _x6
    promql_expr_test:
      - eval_time: 11m
        expr: count_over_time(ALERTS{alertname="WorkspaceStuckTerminating", alertstate="firing"}[11m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 11m
        alertname: WorkspaceStuckTerminating
        exp_alerts: []
      - eval_time: 22m
        alertname: WorkspaceStuckTerminating
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              workspace_id: some-workspace_id
              workspace_pod: some-workspace_pod
              reason: node-unreachable
              severity: warning
            exp_annotations:
              summary: Workspace some-workspace_id in east/some-workspace_namespace is stuck in Terminating (node-unreachable)
              description: The pod some-workspace_pod is long past its grace period, and may hold a volume that the next start needs. A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspaceStuckTerminating.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 29m
        alertname: WorkspaceStuckTerminating
        exp_alerts: []
  - name: WorkspaceCleanupBlocked is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="cleanup-blocked", reason="job-failed", target="east"}
        values: 0+1x1 1+0x8 0+1x1 1+0x9 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="cleanup-blocked", reason="wrong-node", target="east"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="cleanup-blocked", reason="node-unavailable", target="east"}
        values: 0+0x29
      - series: driftwatch_findings{job="driftwatch", instance="a", check="cleanup-blocked", reason="stuck", target="east"}
        values: 0+0x29
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="cleanup-blocked", reason="job-failed", target="east", finding_id="8648ca52447b", alert="WorkspaceCleanupBlocked", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", expected_node="some-expected_node", culprit="some-workspace_id", place="east / some-workspace_namespace / some-expected_node"}
        values: _x1 0+0x9 stale 0+0x10 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="cleanup-blocked", reason="job-failed", target="east", finding_id="8648ca52447b", alert="WorkspaceCleanupBlocked", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", expected_node="some-expected_node", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1+0x9 stale 1+0x10 stale _x6
    promql_expr_test:
      - eval_time: 11m
        expr: count_over_time(ALERTS{alertname="WorkspaceCleanupBlocked", alertstate="firing"}[11m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 11m
        alertname: WorkspaceCleanupBlocked
        exp_alerts: []
      - eval_time: 22m
        alertname: WorkspaceCleanupBlocked
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              workspace_id: some-workspace_id
              expected_node: some-expected_node
              reason: job-failed
              severity: warning
            exp_annotations:
              summary: The cleanup of workspace some-workspace_id in east/some-workspace_namespace is blocked (job-failed)
              description: 'It cannot be deleted until its files are removed. Its volume is in use on node: some-expected_node. A note.'
              command: driftwatch check
              runbook_url: runbooks/WorkspaceCleanupBlocked.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 29m
        alertname: WorkspaceCleanupBlocked
        exp_alerts: []
  - name: WorkspaceStuck is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-workspace", reason="volume", target="east"}
        values: 0+1x1 1+0x3 0+1x1 1+0x4 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-workspace", reason="unschedulable", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-workspace", reason="quota", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-workspace", reason="admission", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-workspace", reason="provisioner", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-workspace", reason="image", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-workspace", reason="starting", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-workspace", reason="stopping", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-workspace", reason="deleting", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-workspace", reason="no-pod", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="stuck-workspace", reason="failed", target="east"}
        values: 0+0x19
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="stuck-workspace", reason="volume", target="east", finding_id="5f669829740c", alert="WorkspaceStuck", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", culprit="some-workspace_id", place="east / some-workspace_namespace"}
        values: _x1 0+0x4 stale 0+0x5 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="stuck-workspace", reason="volume", target="east", finding_id="5f669829740c", alert="WorkspaceStuck", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1+0x4 stale 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 6m
        expr: count_over_time(ALERTS{alertname="WorkspaceStuck", alertstate="firing"}[6m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 6m
        alertname: WorkspaceStuck
        exp_alerts: []
      - eval_time: 12m
        alertname: WorkspaceStuck
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              workspace_id: some-workspace_id
              reason: volume
              severity: warning
            exp_annotations:
              summary: Workspace some-workspace_id in east/some-workspace_namespace is stuck (volume)
              description: A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspaceStuck.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 19m
        alertname: WorkspaceStuck
        exp_alerts: []
  - name: WorkspaceStartFailed is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="failed-start", reason="volume", target="east"}
        values: 0+1x1 1+0x3 0+1x1 1+0x4 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="failed-start", reason="unschedulable", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="failed-start", reason="quota", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="failed-start", reason="admission", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="failed-start", reason="image", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="failed-start", reason="crash", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="failed-start", reason="timeout", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="failed-start", reason="unknown", target="east"}
        values: 0+0x19
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="failed-start", reason="volume", target="east", finding_id="4b9271213ccb", alert="WorkspaceStartFailed", severity="info", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", culprit="some-workspace_id", place="east / some-workspace_namespace"}
        values: _x1 0+0x4 stale 0+0x5 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="failed-start", reason="volume", target="east", finding_id="4b9271213ccb", alert="WorkspaceStartFailed", severity="info", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1+0x4 stale 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 6m
        expr: count_over_time(ALERTS{alertname="WorkspaceStartFailed", alertstate="firing"}[6m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 6m
        alertname: WorkspaceStartFailed
        exp_alerts: []
      - eval_time: 12m
        alertname: WorkspaceStartFailed
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              workspace_id: some-workspace_id
              reason: volume
              severity: info
            exp_annotations:
              summary: Workspace some-workspace_id in east/some-workspace_namespace failed to start (volume)
              description: A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspaceStartFailed.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 19m
        alertname: WorkspaceStartFailed
        exp_alerts: []
  - name: WorkspaceBroken is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="broken-workspace", reason="crash-loop", target="east"}
        values: 0+1x1 1+0x3 0+1x1 1+0x4 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="broken-workspace", reason="out-of-memory", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="broken-workspace", reason="evicted", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="broken-workspace", reason="node-unreachable", target="east"}
        values: 0+0x19
      - series: driftwatch_findings{job="driftwatch", instance="a", check="broken-workspace", reason="agent", target="east"}
        values: 0+0x19
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="broken-workspace", reason="crash-loop", target="east", finding_id="92120e182d73", alert="WorkspaceBroken", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", culprit="some-workspace_id", place="east / some-workspace_namespace"}
        values: _x1 0+0x4 stale 0+0x5 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="broken-workspace", reason="crash-loop", target="east", finding_id="92120e182d73", alert="WorkspaceBroken", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1+0x4 stale 1+0x5 stale _x6
    promql_expr_test:
      - eval_time: 6m
        expr: count_over_time(ALERTS{alertname="WorkspaceBroken", alertstate="firing"}[6m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 6m
        alertname: WorkspaceBroken
        exp_alerts: []
      - eval_time: 12m
        alertname: WorkspaceBroken
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              workspace_id: some-workspace_id
              reason: crash-loop
              severity: warning
            exp_annotations:
              summary: Workspace some-workspace_id in east/some-workspace_namespace is broken (crash-loop)
              description: A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspaceBroken.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 19m
        alertname: WorkspaceBroken
        exp_alerts: []
  - name: WorkspaceOverdue is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x69
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x69
      - series: driftwatch_findings{job="driftwatch", instance="a", check="overdue-workspace", reason="idle", target="east"}
        values: 0+1x1 1+0x28 0+1x1 1+0x29 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="overdue-workspace", reason="too-old", target="east"}
        values: 0+0x69
      - series: driftwatch_findings{job="driftwatch", instance="a", check="overdue-workspace", reason="expired", target="east"}
        values: 0+0x69
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="overdue-workspace", reason="idle", target="east", finding_id="dffcde946302", alert="WorkspaceOverdue", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", culprit="some-workspace_id", place="east / some-workspace_namespace"}
        values: _x1 0+0x29 stale 0+0x30 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="overdue-workspace", reason="idle", target="east", finding_id="dffcde946302", alert="WorkspaceOverdue", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1+0x29 stale 1+0x30 stale _x6
    promql_expr_test:
      - eval_time: 31m
        expr: count_over_time(ALERTS{alertname="WorkspaceOverdue", alertstate="firing"}[31m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 31m
        alertname: WorkspaceOverdue
        exp_alerts: []
      - eval_time: 62m
        alertname: WorkspaceOverdue
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              workspace_id: some-workspace_id
              reason: idle
              severity: warning
            exp_annotations:
              summary: Workspace some-workspace_id in east/some-workspace_namespace should have been stopped (idle)
              description: A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspaceOverdue.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 69m
        alertname: WorkspaceOverdue
        exp_alerts: []
  - name: WorkspaceVolumeAtRisk is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="volume-at-risk", reason="being-deleted", target="east"}
        values: 0+1x1 0+1x1 1 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="volume-at-risk", reason="being-deleted", target="east", finding_id="33e5fa52c889", alert="WorkspaceVolumeAtRisk", severity="critical", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", persistentvolumeclaim="some-persistentvolumeclaim", culprit="some-workspace_id", place="east / some-workspace_namespace / some-persistentvolumeclaim"}
        values: _x1 0 stale 0+0x1 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="volume-at-risk", reason="being-deleted", target="east", finding_id="33e5fa52c889", alert="WorkspaceVolumeAtRisk", severity="critical", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", persistentvolumeclaim="some-persistentvolumeclaim", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1 stale 1+0x1 stale _x6
    promql_expr_test:
      - eval_time: 2m
        expr: count_over_time(ALERTS{alertname="WorkspaceVolumeAtRisk", alertstate="firing"}[2m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 2m
        alertname: WorkspaceVolumeAtRisk
        exp_alerts: []
      - eval_time: 4m
        alertname: WorkspaceVolumeAtRisk
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              workspace_id: some-workspace_id
              persistentvolumeclaim: some-persistentvolumeclaim
              reason: being-deleted
              severity: critical
            exp_annotations:
              summary: The claim some-persistentvolumeclaim of workspace some-workspace_id in east/some-workspace_namespace is being deleted
              description: Its files are deleted when the pod ends. Do not stop the workspace; set its volume's reclaim policy to Retain first. A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspaceVolumeAtRisk.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 11m
        alertname: WorkspaceVolumeAtRisk
        exp_alerts: []
  - name: WorkspaceScheduledBackupFailing is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x39
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x39
      - series: driftwatch_findings{job="driftwatch", instance="a", check="scheduled-backup", reason="failed", target="east"}
        values: 0+1x1 1+0x13 0+1x1 1+0x14 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="scheduled-backup", reason="blocked", target="east"}
        values: 0+0x39
      - series: driftwatch_findings{job="driftwatch", instance="a", check="scheduled-backup", reason="missed", target="east"}
        values: 0+0x39
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="scheduled-backup", reason="failed", target="east", finding_id="0be14e89529d", alert="WorkspaceScheduledBackupFailing", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", culprit="some-workspace_id", place="east / some-workspace_namespace"}
        values: _x1 0+0x14 stale 0+0x15 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="scheduled-backup", reason="failed", target="east", finding_id="0be14e89529d", alert="WorkspaceScheduledBackupFailing", severity="warning", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", workspace_id="some-workspace_id", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1+0x14 stale 1+0x15 stale _x6
    promql_expr_test:
      - eval_time: 16m
        expr: count_over_time(ALERTS{alertname="WorkspaceScheduledBackupFailing", alertstate="firing"}[16m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 16m
        alertname: WorkspaceScheduledBackupFailing
        exp_alerts: []
      - eval_time: 32m
        alertname: WorkspaceScheduledBackupFailing
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              workspace_id: some-workspace_id
              reason: failed
              severity: warning
            exp_annotations:
              summary: The scheduled backup of workspace some-workspace_id in east/some-workspace_namespace does not succeed (failed)
              description: Its files are on its volume, but the registry has an older copy or none. A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspaceScheduledBackupFailing.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 39m
        alertname: WorkspaceScheduledBackupFailing
        exp_alerts: []
  - name: WorkspaceStorageOrphaned is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x39
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x39
      - series: driftwatch_findings{job="driftwatch", instance="a", check="orphaned-storage", reason="unused-claim", target="east"}
        values: 0+1x1 1+0x13 0+1x1 1+0x14 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="orphaned-storage", reason="released-volume", target="east"}
        values: 0+0x39
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="orphaned-storage", reason="unused-claim", target="east", finding_id="9c10aa79346a", alert="WorkspaceStorageOrphaned", severity="info", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", persistentvolumeclaim="some-persistentvolumeclaim", persistentvolume="some-persistentvolume", culprit="some-persistentvolumeclaim", place="east / some-workspace_namespace / some-persistentvolume"}
        values: _x1 0+0x14 stale 0+0x15 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="orphaned-storage", reason="unused-claim", target="east", finding_id="9c10aa79346a", alert="WorkspaceStorageOrphaned", severity="info", workspace_cluster="east", platform="gitpod", workspace_namespace="some-workspace_namespace", persistentvolumeclaim="some-persistentvolumeclaim", persistentvolume="some-persistentvolume", check_scope="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1+0x14 stale 1+0x15 stale _x6
    promql_expr_test:
      - eval_time: 16m
        expr: count_over_time(ALERTS{alertname="WorkspaceStorageOrphaned", alertstate="firing"}[16m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 16m
        alertname: WorkspaceStorageOrphaned
        exp_alerts: []
      - eval_time: 32m
        alertname: WorkspaceStorageOrphaned
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              platform: gitpod
              workspace_namespace: some-workspace_namespace
              persistentvolumeclaim: some-persistentvolumeclaim
              persistentvolume: some-persistentvolume
              reason: unused-claim
              severity: info
            exp_annotations:
              summary: No workspace uses the storage of some-persistentvolumeclaim in east/some-workspace_namespace (unused-claim)
              description: It costs money, and may be the only copy of some work. Ask its owner before you delete it. A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspaceStorageOrphaned.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 39m
        alertname: WorkspaceStorageOrphaned
        exp_alerts: []
  - name: WorkspaceOutage is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-outage", reason="node", target="east"}
        values: 0+1x1 0+1x1 1 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-outage", reason="image", target="east"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-outage", reason="capacity", target="east"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-outage", reason="volume", target="east"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-outage", reason="admission", target="east"}
        values: 0+0x11
      - series: driftwatch_findings{job="driftwatch", instance="a", check="workspace-outage", reason="starts", target="east"}
        values: 0+0x11
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="workspace-outage", reason="node", target="east", finding_id="2996e2bbaad6", alert="WorkspaceOutage", severity="critical", workspace_cluster="east", cause="some-cause", platform="gitpod", culprit="some-cause", place="east / gitpod"}
        values: _x1 0 stale 0+0x1 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="workspace-outage", reason="node", target="east", finding_id="2996e2bbaad6", alert="WorkspaceOutage", severity="critical", workspace_cluster="east", cause="some-cause", platform="gitpod", vars="var-workspace_cluster=east&var-platform=gitpod", note="A note."}
        values: _x1 1 stale 1+0x1 stale _x6
    promql_expr_test:
      - eval_time: 2m
        expr: count_over_time(ALERTS{alertname="WorkspaceOutage", alertstate="firing"}[2m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 2m
        alertname: WorkspaceOutage
        exp_alerts: []
      - eval_time: 4m
        alertname: WorkspaceOutage
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              cause: some-cause
              platform: gitpod
              reason: node
              severity: critical
            exp_annotations:
              summary: 'Many workspaces in east fail (node: some-cause)'
              description: A note.
              command: driftwatch check
              runbook_url: runbooks/WorkspaceOutage.md
              dashboard_url: d/driftwatch-workspaces?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-platform=gitpod
      - eval_time: 11m
        alertname: WorkspaceOutage
        exp_alerts: []
  - name: NodeScaleDownUnprotected is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x13
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x13
      - series: driftwatch_findings{job="driftwatch", instance="a", check="node-scale-down", reason="unprotected", target="east"}
        values: 0+1x1 1 0+1x1 1+0x1 0+0x6
      - series: driftwatch_findings{job="driftwatch", instance="a", check="node-scale-down", reason="pinned", target="east"}
        values: 0+0x13
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="node-scale-down", reason="unprotected", target="east", finding_id="73ab6e2f96d2", alert="NodeScaleDownUnprotected", severity="critical", workspace_cluster="east", node="some-node", culprit="some-node", place="east"}
        values: _x1 0+0x1 stale 0+0x2 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="node-scale-down", reason="unprotected", target="east", finding_id="73ab6e2f96d2", alert="NodeScaleDownUnprotected", severity="critical", workspace_cluster="east", node="some-node", vars="var-workspace_cluster=east&var-node=some-node", note="A note."}
        values: _x1 1+0x1 stale 1+0x2 stale _x6
    promql_expr_test:
      - eval_time: 3m
        expr: count_over_time(ALERTS{alertname="NodeScaleDownUnprotected", alertstate="firing"}[3m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 3m
        alertname: NodeScaleDownUnprotected
        exp_alerts: []
      - eval_time: 6m
        alertname: NodeScaleDownUnprotected
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              node: some-node
              reason: unprotected
              severity: critical
            exp_annotations:
              summary: Node some-node in east holds workspaces and may be scaled down
              description: If the autoscaler removes it, work that has not been backed up is lost. A note.
              command: driftwatch check
              runbook_url: runbooks/NodeScaleDownUnprotected.md
              dashboard_url: d/driftwatch-nodes?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-node=some-node
      - eval_time: 13m
        alertname: NodeScaleDownUnprotected
        exp_alerts: []
  - name: NodeScaleDownPinned is quiet on a finding that soon clears, fires on its fault, and resolves
    interval: 1m
    input_series:
      - series: up{job="driftwatch", instance="a"}
        values: 1+0x69
      - series: driftwatch_ready{job="driftwatch", instance="a"}
        values: 1+0x69
      - series: driftwatch_findings{job="driftwatch", instance="a", check="node-scale-down", reason="unprotected", target="east"}
        values: 0+0x69
      - series: driftwatch_findings{job="driftwatch", instance="a", check="node-scale-down", reason="pinned", target="east"}
        values: 0+1x1 1+0x28 0+1x1 1+0x29 0+0x6
      - series: driftwatch_finding_since_timestamp_seconds{job="driftwatch", instance="a", check="node-scale-down", reason="pinned", target="east", finding_id="2fefe6a5d14c", alert="NodeScaleDownPinned", severity="warning", workspace_cluster="east", node="some-node", culprit="some-node", place="east"}
        values: _x1 0+0x29 stale 0+0x30 stale _x6
      - series: driftwatch_finding_note_info{job="driftwatch", instance="a", check="node-scale-down", reason="pinned", target="east", finding_id="2fefe6a5d14c", alert="NodeScaleDownPinned", severity="warning", workspace_cluster="east", node="some-node", vars="var-workspace_cluster=east&var-node=some-node", note="A note."}
        values: _x1 1+0x29 stale 1+0x30 stale _x6
    promql_expr_test:
      - eval_time: 31m
        expr: count_over_time(ALERTS{alertname="NodeScaleDownPinned", alertstate="firing"}[31m30s])
        exp_samples: []
    alert_rule_test:
      - eval_time: 31m
        alertname: NodeScaleDownPinned
        exp_alerts: []
      - eval_time: 62m
        alertname: NodeScaleDownPinned
        exp_alerts:
          - exp_labels:
              job: driftwatch
              workspace_cluster: east
              node: some-node
              reason: pinned
              severity: warning
            exp_annotations:
              summary: Node some-node in east holds no workspace and cannot be scaled down
              description: It costs money until its scale-down annotation is removed. A note.
              command: driftwatch check
              runbook_url: runbooks/NodeScaleDownPinned.md
              dashboard_url: d/driftwatch-nodes?var-cluster=All&var-job=driftwatch&var-workspace_cluster=east&var-node=some-node
      - eval_time: 69m
        alertname: NodeScaleDownPinned
        exp_alerts: []
