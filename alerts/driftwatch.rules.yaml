# Generated for driftwatch 0.2. To change it, set `bundle` in the configuration and run `driftwatch generate`.
# The first rule holds findings through outages. A label that an alert blanks is for its annotations alone.
groups:
- name: driftwatch
  rules:
  - record: driftwatch:finding:with_text
    expr: |-
      topk by (cluster, job, finding_id) (
        1, (
          max by (cluster, job, check, reason, target, check_scope, finding_id, alert, severity, workspace_cluster, platform, workspace_namespace, workspace_id, node, workspace_pod, expected_node, persistentvolumeclaim, persistentvolume, cause, redis_group, shard, redis_server, sentinel, proxy, pool, proxy_pod, note, command, vars, namespace, region, team) (
            label_replace(
              label_replace(
                label_replace(driftwatch_finding_note_info{job=~".*driftwatch.*"}, "namespace", "$1", "label_namespace", "(.*)"),
                "region", "$1", "label_region", "(.*)"
              ),
              "team", "$1", "label_team", "(.*)"
            )
          )
          * time()
        )
        or on (cluster, job, finding_id) (
          (
            (
              (
                driftwatch:finding:with_text{job=~".*driftwatch.*"} >= 0
                and on (cluster, job, check, reason, target, check_scope) driftwatch_unchecked{job=~".*driftwatch.*", state="unknown"}
              )
              or (
                driftwatch:finding:with_text{job=~".*driftwatch.*"} >= 0
                and on (cluster, job, check, reason, target) driftwatch_unchecked{job=~".*driftwatch.*", check_scope="", state="unknown"}
              )
              or (
                driftwatch:finding:with_text{job=~".*driftwatch.*"} >= 0
                and on (cluster, job) (
                  (up{job=~".*driftwatch.*"} unless on (cluster, job, instance) driftwatch_ready{job=~".*driftwatch.*"} == 1)
                  or (present_over_time(up{job=~".*driftwatch.*"}[1d]) unless on (cluster, job) up{job=~".*driftwatch.*"})
                )
                unless on (cluster, job, check, reason, target) driftwatch_unchecked{job=~".*driftwatch.*"}
              )
            )
            unless on (cluster, job, check, reason, target) driftwatch_findings{job=~".*driftwatch.*"}
            unless on (cluster, job, finding_id) (
              time() - (driftwatch:finding:with_text{job=~".*driftwatch.*"} >= 0)
              > clamp(
                (driftwatch:finding:with_text{job=~".*driftwatch.*"} >= 0)
                - on (cluster, job, alert, workspace_cluster, platform, workspace_namespace, workspace_id, node, workspace_pod, expected_node, persistentvolumeclaim, persistentvolume, cause, redis_group, shard, redis_server, sentinel, proxy, pool) group_left () min by (cluster, job, alert, workspace_cluster, platform, workspace_namespace, workspace_id, node, workspace_pod, expected_node, persistentvolumeclaim, persistentvolume, cause, redis_group, shard, redis_server, sentinel, proxy, pool) (
                  label_replace(
                    ALERTS_FOR_STATE{job=~".*driftwatch.*"}
                    and ignoring (alertstate) ALERTS{job=~".*driftwatch.*", alertstate="pending"},
                    "alert", "$1", "alertname", "(.*)"
                  )
                ), 30, 300
              )
            )
          )
          or (
            driftwatch:finding:with_text{job=~".*driftwatch.*"} >= 0
            and on (cluster, job, finding_id) min by (cluster, job, finding_id) (last_over_time(driftwatch_finding_until_timestamp_seconds{job=~".*driftwatch.*"}[30m])) > time()
          )
        )
      )
      or (driftwatch:finding:with_text{job=~".*driftwatch.*"} >= 0) * 0 - 1
  - record: driftwatch:finding
    expr: group without (check_scope, finding_id, note, command, vars) (driftwatch:finding:with_text{job=~".*driftwatch.*", alert!="DriftwatchFindingsOmitted"} >= 0)
  - record: driftwatch:finding:page
    expr: |-
      topk without (note, command, vars) (1, group without (check_scope, finding_id, target, check, severity, proxy_pod) (driftwatch:finding:with_text{job=~".*driftwatch.*", alert!="DriftwatchFindingsOmitted"} >= 0))
      or (driftwatch:finding:page{job=~".*driftwatch.*"} >= 0) * 0 - 1
  - record: driftwatch:labels
    expr: |-
      max by (cluster, job, kind, source, target, workspace_cluster, platform, workspace_namespace, redis_group, proxy, command, namespace, region, team) (
        label_replace(
          label_replace(
            label_replace(driftwatch_labels{job=~".*driftwatch.*", workspace_namespace=""}, "namespace", "$1", "label_namespace", "(.*)"),
            "region", "$1", "label_region", "(.*)"
          ),
          "team", "$1", "label_team", "(.*)"
        )
      )
      or on (cluster, job, kind, source, target, workspace_cluster, platform, workspace_namespace, redis_group, proxy) (
        driftwatch:labels{job=~".*driftwatch.*"}
        and on (cluster, job) (
          (up{job=~".*driftwatch.*"} unless on (cluster, job, instance) driftwatch_ready{job=~".*driftwatch.*"} == 1)
          or (present_over_time(up{job=~".*driftwatch.*"}[1d]) unless on (cluster, job) up{job=~".*driftwatch.*"})
        )
      )
  - record: driftwatch:exporter_out
    expr: |-
      group by (cluster, job) (
        (up{job=~".*driftwatch.*"} unless on (cluster, job, instance) driftwatch_ready{job=~".*driftwatch.*"} == 1)
        or (present_over_time(up{job=~".*driftwatch.*"}[1d]) unless on (cluster, job) up{job=~".*driftwatch.*"})
      )
  - alert: WorkspaceOrphaned
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceOrphaned"} >= 0
    for: 15m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is orphaned ({{ $labels.reason }})
      description: '{{ $labels.platform }} {{ if eq $labels.reason "stopped" }}says that it is stopped, but it still runs{{ else }}has no record of it{{ end }}. {{ $labels.note }}'
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceOrphaned.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspaceBackupFailed
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceBackupFailed"} >= 0
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} was not backed up ({{ $labels.reason }})
      description: Its owner's work since the last backup is on the node alone, if that still exists. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceBackupFailed.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspaceBackupSlow
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceBackupSlow"} >= 0
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: The backup of workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} does not finish
      description: Until it does, its work exists only on its node. Do not drain the node or remove the finalizer. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceBackupSlow.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspaceBackupAtRisk
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceBackupAtRisk"} >= 0
    for: 1m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: The work of workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is on node {{ $labels.node }}, which is not ready
      description: It is not backed up, and is lost if the node is replaced. Keep the node, and bring it back. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceBackupAtRisk.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspacePostStartFailing
    expr: |-
      (
        (
          (
            sum_over_time(
              max by (cluster, job, workspace_cluster, platform) (
                sum by (cluster, job, workspace_cluster, platform, instance) (rate(driftwatch_post_start_failures_total{job=~".*driftwatch.*"}[5m]))
              )[30m:15s]
            )
            / sum_over_time(
              max by (cluster, job, workspace_cluster, platform) (
                sum by (cluster, job, workspace_cluster, platform, instance) (rate(driftwatch_workspace_starts_total{job=~".*driftwatch.*"}[5m]))
              )[30m:15s]
            )
          ) > 0.2
        )
        and (
          count by (cluster, job, workspace_cluster, platform) (
            max by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) (
              present_over_time(driftwatch_finding_since_timestamp_seconds{job=~".*driftwatch.*", check="post-start", reason!="hung"}[30m])
            )
            unless on (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) driftwatch_finding_since_timestamp_seconds{job=~".*driftwatch.*", check="post-start", reason!="hung"} offset 30m
          ) >= 3
        )
      )
      * on (cluster, job, workspace_cluster, platform) group_left (command, namespace, region, team) (
        topk by (cluster, job, workspace_cluster, platform) (1, driftwatch:labels{job=~".*driftwatch.*", kind="workspaces"})
        or on (cluster, job, workspace_cluster, platform) max by (cluster, job, workspace_cluster, platform) (
          present_over_time(driftwatch_finding_since_timestamp_seconds{job=~".*driftwatch.*", check="post-start", reason!="hung"}[30m])
        )
      )
      or ignoring (command, namespace, region, team) max by (cluster, job, workspace_cluster, platform, namespace, region, team) (
        (
          (ALERTS{job=~".*driftwatch.*", alertname="WorkspacePostStartFailing", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job=~".*driftwatch.*"})
          or (
            ALERTS{job=~".*driftwatch.*", alertname="WorkspacePostStartFailing", alertstate="firing"}
            and on (cluster, job, workspace_cluster) label_replace(driftwatch_unchecked{job=~".*driftwatch.*", check="post-start", reason="failed"}, "workspace_cluster", "$1", "target", "(.*)")
          )
        )
        unless on (cluster, job, workspace_cluster) label_replace(driftwatch_findings{job=~".*driftwatch.*", check="post-start", reason="failed"}, "workspace_cluster", "$1", "target", "(.*)")
      )
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning, command: ""}
    annotations:
      summary: postStart hooks are failing for many {{ $labels.platform }} workspaces in {{ $labels.workspace_cluster }}
      description: "More than 20% of recent starts ended in a failed hook, in 3 or more workspaces. Look for what they share: an image, a registry, a timeout."
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspacePostStartFailing.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&var-workspace_cluster={{ urlquery $labels.workspace_cluster }}&var-platform={{ urlquery $labels.platform }}
  - alert: WorkspacePostStartHung
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspacePostStartHung"} >= 0
    for: 10m
    keep_firing_for: 5m
    labels: {severity: info, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: The postStart hook of workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} hangs
      description: The workspace cannot start, and its pod cannot be deleted, until the hook returns. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspacePostStartHung.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspaceStuckTerminating
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceStuckTerminating"} >= 0
    for: 10m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is stuck in Terminating ({{ $labels.reason }})
      description: The pod {{ $labels.workspace_pod }} is long past its grace period, and may hold a volume that the next start needs. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceStuckTerminating.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspaceCleanupBlocked
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceCleanupBlocked"} >= 0
    for: 10m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: The cleanup of workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is blocked ({{ $labels.reason }})
      description: 'It cannot be deleted until its files are removed. Its volume is in use on node: {{ or $labels.expected_node "none" }}. {{ $labels.note }}'
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceCleanupBlocked.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspaceStuck
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceStuck"} >= 0
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is stuck ({{ $labels.reason }})
      description: "{{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceStuck.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspaceStartFailed
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceStartFailed"} >= 0
    for: 5m
    keep_firing_for: 5m
    labels: {severity: info, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} failed to start ({{ $labels.reason }})
      description: "{{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceStartFailed.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspaceBroken
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceBroken"} >= 0
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is broken ({{ $labels.reason }})
      description: "{{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceBroken.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspaceOverdue
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceOverdue"} >= 0
    for: 30m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} should have been stopped ({{ $labels.reason }})
      description: "{{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceOverdue.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspaceVolumeAtRisk
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceVolumeAtRisk"} >= 0
    for: 1m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: The claim {{ $labels.persistentvolumeclaim }} of workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is being deleted
      description: Its files are deleted when the pod ends. Do not stop the workspace; set its volume's reclaim policy to Retain first. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceVolumeAtRisk.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspaceScheduledBackupFailing
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceScheduledBackupFailing"} >= 0
    for: 15m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: The scheduled backup of workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} does not succeed ({{ $labels.reason }})
      description: Its files are on its volume, but the registry has an older copy or none. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceScheduledBackupFailing.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspaceStorageOrphaned
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceStorageOrphaned"} >= 0
    for: 15m
    keep_firing_for: 5m
    labels: {severity: info, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: No workspace uses the storage of {{ $labels.persistentvolumeclaim }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} ({{ $labels.reason }})
      description: It costs money, and may be the only copy of some work. Ask its owner before you delete it. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceStorageOrphaned.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: WorkspaceOutage
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="WorkspaceOutage"} >= 0
    for: 1m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: "Many workspaces in {{ $labels.workspace_cluster }} fail ({{ $labels.reason }}: {{ $labels.cause }})"
      description: "{{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/WorkspaceOutage.md
      dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: NodeScaleDownUnprotected
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="NodeScaleDownUnprotected"} >= 0
    for: 2m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Node {{ $labels.node }} in {{ $labels.workspace_cluster }} holds workspaces and may be scaled down
      description: If the autoscaler removes it, work that has not been backed up is lost. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/NodeScaleDownUnprotected.md
      dashboard_url: d/driftwatch-nodes?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: NodeScaleDownPinned
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="NodeScaleDownPinned"} >= 0
    for: 30m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Node {{ $labels.node }} in {{ $labels.workspace_cluster }} holds no workspace and cannot be scaled down
      description: It costs money until its scale-down annotation is removed. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/NodeScaleDownPinned.md
      dashboard_url: d/driftwatch-nodes?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelMasterDown
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelMasterDown"} >= 0
    for: 1m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has no working master
      description: "{{ $labels.redis_server }} does not serve and no replica has taken over, so writes to the shard fail. {{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelMasterDown.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelNoPromotableReplica
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelNoPromotableReplica"} >= 0
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has no replica that Sentinel would promote
      description: If the master fails now, the shard stays down. Bring a replica back, or add one. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelNoPromotableReplica.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelNoQuorum
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelNoQuorum"} >= 0
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has too few sentinels to fail over
      description: No automatic failover can happen. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelNoQuorum.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelsDisagree
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelsDisagree"} >= 0
    for: 2m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has sentinels that name different masters
      description: Clients may be writing to two masters, and the writes to one of them will be discarded. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelsDisagree.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelTwoMasters
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelTwoMasters"} >= 0
    for: 2m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has two masters
      description: Whatever clients write to the second master will be lost. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelTwoMasters.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelMasterIsReplica
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelMasterIsReplica"} >= 0
    for: 1m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has a master that is a replica
      description: Writes to the server that Sentinel names as the master fail or are lost. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelMasterIsReplica.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelWritesRefused
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelWritesRefused"} >= 0
    for: 1m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} refuses writes
      description: Its master answers Sentinel, so no failover will come. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelWritesRefused.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelMasterRestartedEmpty
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelMasterRestartedEmpty"} >= 0
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has lost its data in a restart
      description: The master restarted too quickly for a failover, and came back without most of its keys. Its replicas copy that. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelMasterRestartedEmpty.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelShardFlapping
    expr: |-
      (
        (
          (
            resets((min by (cluster, job, redis_group, shard) (driftwatch_sentinel_unplanned_config_epoch{job=~".*driftwatch.*"}) * -1)[30m:30s]) >= 3
            and (
              (
                max by (cluster, job, redis_group, shard) (driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"})
                - min by (cluster, job, redis_group, shard) (min_over_time(driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"}[1h]))
              ) >= 3
            )
          )
          or (
            group by (cluster, job, redis_group, shard) (driftwatch_finding_since_timestamp_seconds{job=~".*driftwatch.*", reason="flapping"})
            and max by (cluster, job, redis_group, shard) (increase(driftwatch_sentinel_failovers_total{job=~".*driftwatch.*"}[30m])) >= 3
          )
        )
        unless on (cluster, job, redis_group, shard) present_over_time(driftwatch_accepted_finding_info{job=~".*driftwatch.*", reason="flapping"}[30m])
      )
      * on (cluster, job, redis_group) group_left (command, namespace, region, team) (
        topk by (cluster, job, redis_group) (1, driftwatch:labels{job=~".*driftwatch.*", kind="sentinel"})
        or on (cluster, job, redis_group) max by (cluster, job, redis_group) (present_over_time(driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"}[30m]))
      )
      or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, shard, namespace, region, team) (
        (
          (ALERTS{job=~".*driftwatch.*", alertname="SentinelShardFlapping", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job=~".*driftwatch.*"})
          or (
            ALERTS{job=~".*driftwatch.*", alertname="SentinelShardFlapping", alertstate="firing"}
            and on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"} == 0
          )
        )
        unless on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"} > 0
      )
    keep_firing_for: 5m
    labels: {severity: critical, command: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} keeps failing over
      description: It has had 3 or more unplanned failovers in a short time. Each drops connections and can lose writes.
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelShardFlapping.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&var-redis_group={{ urlquery $labels.redis_group }}&var-shard={{ urlquery $labels.shard }}
  - alert: SentinelTooFewReplicas
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelTooFewReplicas"} >= 0
    for: 10m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has fewer live replicas than expected
      description: It survives fewer failures than planned. Start the missing replicas, or change expect.replicas. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelTooFewReplicas.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelUnexpectedSentinels
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelUnexpectedSentinels"} >= 0
    for: 10m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has more or fewer live sentinels than expected
      description: With fewer, the quorum is at risk. With more, another installation may have joined this one. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelUnexpectedSentinels.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelReplicaUnsynced
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelReplicaUnsynced"} >= 0
    for: 15m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has a replica that has never synced
      description: A failover could promote {{ $labels.redis_server }}, and the other servers would then copy its empty or old data. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelReplicaUnsynced.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelReplicaDegraded
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelReplicaDegraded"} >= 0
    for: 10m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has a replica that is out of sync ({{ $labels.reason }})
      description: "{{ $labels.redis_server }} answers, but serves old data or that of another server. {{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelReplicaDegraded.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelNextFailoverAtRisk
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelNextFailoverAtRisk"} >= 0
    for: 15m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} may not survive its next failover ({{ $labels.reason }})
      description: "{{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelNextFailoverAtRisk.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelServerClaimedTwice
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelServerClaimedTwice"} >= 0
    for: 2m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} shares the server {{ $labels.redis_server }} with another shard
      description: "{{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelServerClaimedTwice.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelClientsMissMaster
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelClientsMissMaster"} >= 0
    for: 3m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", note: "", command: "", vars: ""}
    annotations:
      summary: Clients of {{ or $labels.shard "the shards" }} of {{ $labels.redis_group }} do not reach the master ({{ $labels.reason }})
      description: "{{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelClientsMissMaster.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelLoopbackAddress
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelLoopbackAddress"} >= 0
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has a master at a loopback address
      description: "{{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelLoopbackAddress.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: SentinelShardMissing
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="SentinelShardMissing"} >= 0
    for: 2m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: No sentinel of {{ $labels.redis_group }} monitors {{ or $labels.shard "any shard" }}
      description: Clients that ask Sentinel find no master, and no failover can happen. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelShardMissing.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - record: driftwatch:sentinel:epoch_checkpoint
    expr: |-
      max by (cluster, job, redis_group, shard) (driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"})
      unless (
        max by (cluster, job, redis_group, shard) (driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"})
        == max by (cluster, job, redis_group, shard) (last_over_time(driftwatch:sentinel:epoch_checkpoint{job=~".*driftwatch.*"}[1h]))
      )
  - alert: SentinelFailover
    expr: |-
      (
        group by (cluster, job, redis_group, shard, from, to) (
          (
            ALERTS{job=~".*driftwatch.*", alertname="SentinelFailover", alertstate="firing"}
            unless on (cluster, job, redis_group, shard, from, to) (
              count_over_time(ALERTS{job=~".*driftwatch.*", alertname="SentinelFailover", alertstate="firing"}[10m])
              < on (cluster, job, redis_group, shard) group_left () min by (cluster, job, redis_group, shard) (
                (
                  count_over_time(ALERTS{job=~".*driftwatch.*", alertname="SentinelFailover", alertstate="firing"}[10m])
                  or on (cluster, job, redis_group, shard, from, to) (
                    (
                      driftwatch_sentinel_last_failover_info{job=~".*driftwatch.*"}
                      unless on (cluster, job, redis_group, shard, instance) (
                        driftwatch_sentinel_last_failover_timestamp_seconds{job=~".*driftwatch.*"}
                        == last_over_time(driftwatch_sentinel_last_failover_timestamp_seconds{job=~".*driftwatch.*"}[5m] offset 10m)
                      )
                      and on (cluster, job, redis_group, shard, from) label_replace(
                        max by (cluster, job, redis_group, shard, to) (count_over_time(ALERTS{job=~".*driftwatch.*", alertname="SentinelFailover", alertstate="firing"}[10m])),
                        "from", "$1", "to", "(.*)"
                      )
                    ) * 0
                  )
                )
                and on (cluster, job, redis_group, shard, to) (
                  label_replace(driftwatch_sentinel_server_info{job=~".*driftwatch.*", role="master"}, "to", "$1", "redis_server", "(.*)")
                  and on (cluster, job, redis_group, shard, instance) (
                    driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"}
                    == on (cluster, job, redis_group, shard) group_left () max by (cluster, job, redis_group, shard) (last_over_time(driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"}[10m]))
                  )
                )
              )
            )
          )
          or on (cluster, job, redis_group, shard, from, to) (
            driftwatch_sentinel_last_failover_info{job=~".*driftwatch.*"}
            unless on (cluster, job, redis_group, shard, instance) (
              driftwatch_sentinel_last_failover_timestamp_seconds{job=~".*driftwatch.*"}
              == last_over_time(driftwatch_sentinel_last_failover_timestamp_seconds{job=~".*driftwatch.*"}[5m] offset 10m)
            )
            and on (cluster, job, redis_group, shard, from) label_replace(
              max by (cluster, job, redis_group, shard, to) (count_over_time(ALERTS{job=~".*driftwatch.*", alertname="SentinelFailover", alertstate="firing"}[10m])),
              "from", "$1", "to", "(.*)"
            )
          )
          or on (cluster, job, redis_group, shard, to) (
            driftwatch_sentinel_last_failover_info{job=~".*driftwatch.*"}
            unless on (cluster, job, redis_group, shard, instance) (
              driftwatch_sentinel_last_failover_timestamp_seconds{job=~".*driftwatch.*"}
              == last_over_time(driftwatch_sentinel_last_failover_timestamp_seconds{job=~".*driftwatch.*"}[5m] offset 10m)
            )
          )
          or on (cluster, job, redis_group, shard, to) (
            label_replace(driftwatch_sentinel_server_info{job=~".*driftwatch.*", role="master"}, "to", "$1", "redis_server", "(.*)")
            and on (cluster, job, redis_group, shard, instance) (
              driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"}
              == on (cluster, job, redis_group, shard) group_left () max by (cluster, job, redis_group, shard) (last_over_time(driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"}[10m]))
            )
          )
          or on (cluster, job, redis_group, shard) driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"}
        )
        and on (cluster, job, redis_group, shard) (
          (
            max by (cluster, job, redis_group, shard) (last_over_time(driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"}[10m]))
            > (
              max by (cluster, job, redis_group, shard) (last_over_time(driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"}[5m] offset 10m))
              or max by (cluster, job, redis_group, shard) (last_over_time(driftwatch:sentinel:epoch_checkpoint{job=~".*driftwatch.*"}[1d1h] offset 10m))
              or min by (cluster, job, redis_group, shard) (min_over_time(driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"}[10m]))
            )
          )
          or (
            max by (cluster, job, redis_group, shard) (increase(driftwatch_sentinel_failovers_total{job=~".*driftwatch.*"}[10m]) > 0)
            unless (
              (
                max by (cluster, job, redis_group, shard) (last_over_time(driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"}[10m]))
                == max by (cluster, job, redis_group, shard) (last_over_time(driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"}[5m] offset 10m))
              )
              unless on (cluster, job, redis_group, shard) (
                driftwatch_sentinel_server_info{job=~".*driftwatch.*", role="master"}
                unless on (cluster, job, redis_group, shard, redis_server) present_over_time(driftwatch_sentinel_server_info{job=~".*driftwatch.*", role="master"}[5m] offset 10m)
              )
            )
          )
        )
      )
      * on (cluster, job, redis_group, shard) group_left () (
        (
          max by (cluster, job, redis_group, shard) (
            driftwatch_sentinel_last_failover_planned{job=~".*driftwatch.*"} == 1
            unless on (cluster, job, redis_group, shard, instance) (
              driftwatch_sentinel_last_failover_timestamp_seconds{job=~".*driftwatch.*"}
              == last_over_time(driftwatch_sentinel_last_failover_timestamp_seconds{job=~".*driftwatch.*"}[5m] offset 10m)
            )
          ) * 2
        )
        or (
          max by (cluster, job, redis_group, shard) (present_over_time(driftwatch_sentinel_config_epoch{job=~".*driftwatch.*"}[10m]))
          or max by (cluster, job, redis_group, shard) (present_over_time(driftwatch_sentinel_last_failover_timestamp_seconds{job=~".*driftwatch.*"}[10m]))
        )
      )
      * on (cluster, job, redis_group) group_left (command, namespace, region, team) (
        topk by (cluster, job, redis_group) (1, driftwatch:labels{job=~".*driftwatch.*", kind="sentinel"})
        or on (cluster, job, redis_group) max by (cluster, job, redis_group) (present_over_time(driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"}[10m]))
      )
      or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, shard, from, to, namespace, region, team) (
        (
          (
            ALERTS{job=~".*driftwatch.*", alertname="SentinelFailover", alertstate="firing"}
            and on (cluster, job) (
              (up{job=~".*driftwatch.*"} unless on (cluster, job, instance) driftwatch_ready{job=~".*driftwatch.*"} == 1)
              or (present_over_time(up{job=~".*driftwatch.*"}[1d]) unless on (cluster, job) up{job=~".*driftwatch.*"})
            )
          )
          or (
            ALERTS{job=~".*driftwatch.*", alertname="SentinelFailover", alertstate="firing"}
            and on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"} == 0
          )
        )
        unless on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"} > 0
      )
    labels: {severity: warning, command: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} failed over to {{ or $labels.to "another server" }}
      description: The master was {{ or $labels.from "replaced while driftwatch was not watching" }}. {{ if eq $value 2.0 }}It was planned.{{ else }}Nothing shows that it was planned.{{ end }} Writes that had not reached the new master are lost. Check that the shard has a replica left, and that the proxies use the new master.
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelFailover.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}&var-redis_group={{ urlquery $labels.redis_group }}&var-shard={{ urlquery $labels.shard }}
  - alert: SentinelFailoverAborted
    expr: |-
      max by (cluster, job, redis_group, shard, reason) (increase(driftwatch_sentinel_failover_aborts_total{job=~".*driftwatch.*"}[10m]) > 0)
      * on (cluster, job, redis_group) group_left (command, namespace, region, team) (
        topk by (cluster, job, redis_group) (1, driftwatch:labels{job=~".*driftwatch.*", kind="sentinel"})
        or on (cluster, job, redis_group) max by (cluster, job, redis_group) (present_over_time(driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"}[10m]))
      )
      or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, shard, reason, namespace, region, team) (
        (
          (ALERTS{job=~".*driftwatch.*", alertname="SentinelFailoverAborted", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job=~".*driftwatch.*"})
          or (
            ALERTS{job=~".*driftwatch.*", alertname="SentinelFailoverAborted", alertstate="firing"}
            and on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"} == 0
          )
        )
        unless on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"} > 0
      )
    keep_firing_for: 5m
    labels: {severity: warning, command: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} had a failover aborted ({{ $labels.reason }})
      description: Sentinel tried to replace the master and gave up. It tries again while the master is down.
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelFailoverAborted.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}&var-redis_group={{ urlquery $labels.redis_group }}&var-shard={{ urlquery $labels.shard }}
  - alert: SentinelGroupUnreachable
    expr: |-
      (
        (
          (max by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"}) == bool 0) == 1
          or (
            avg_over_time((max by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"}) == bool 0)[2m:6s]) > 0.5
            and resets((max by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"}) == bool 0)[4m:12s]) > 1
          )
        )
        unless on (cluster, job, redis_group) driftwatch_sentinel_login_failed_sentinels{job=~".*driftwatch.*"} > 0
      )
      * on (cluster, job, redis_group) group_left (command, namespace, region, team) (
        topk by (cluster, job, redis_group) (1, driftwatch:labels{job=~".*driftwatch.*", kind="sentinel"})
        or on (cluster, job, redis_group) group by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"})
      )
      or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, namespace, region, team) (
        ALERTS{job=~".*driftwatch.*", alertname="SentinelGroupUnreachable", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job=~".*driftwatch.*"}
        unless on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"}
      )
    for: 2m
    keep_firing_for: 5m
    labels: {severity: critical, command: ""}
    annotations:
      summary: No sentinel of {{ $labels.redis_group }} answers
      description: If they are down, clients cannot find their masters and no failover can happen.
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelGroupUnreachable.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}&var-redis_group={{ urlquery $labels.redis_group }}
  - alert: DriftwatchLoginFailed
    expr: |-
      (
        (max by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"}) == bool 0) == 1
        and on (cluster, job, redis_group) driftwatch_sentinel_login_failed_sentinels{job=~".*driftwatch.*"} > 0
      )
      * on (cluster, job, redis_group) group_left (command, namespace, region, team) (
        topk by (cluster, job, redis_group) (1, driftwatch:labels{job=~".*driftwatch.*", kind="sentinel"})
        or on (cluster, job, redis_group) group by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"})
      )
      or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, namespace, region, team) (
        ALERTS{job=~".*driftwatch.*", alertname="DriftwatchLoginFailed", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job=~".*driftwatch.*"}
        unless on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"}
      )
    for: 2m
    keep_firing_for: 5m
    labels: {severity: warning, command: ""}
    annotations:
      summary: driftwatch cannot log in to the sentinels of {{ $labels.redis_group }}
      description: The group is not being checked, but it may be up. Check passwordFile, the ACL and the certificates.
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/DriftwatchLoginFailed.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}&var-redis_group={{ urlquery $labels.redis_group }}
  - alert: SentinelReplicaDown
    expr: |-
      max by (cluster, job, redis_group, shard, redis_server) (
        driftwatch_sentinel_server_state_info{job=~".*driftwatch.*", state="down"}
        unless on (cluster, job, redis_group, shard, redis_server, instance) driftwatch_sentinel_server_info{job=~".*driftwatch.*", role="master"}
      )
      * on (cluster, job, redis_group) group_left (command, namespace, region, team) topk by (cluster, job, redis_group) (1, driftwatch:labels{job=~".*driftwatch.*", kind="sentinel"})
      or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, shard, redis_server) (
        driftwatch_sentinel_server_state_info{job=~".*driftwatch.*", state="down"}
        unless on (cluster, job, redis_group, shard, redis_server, instance) driftwatch_sentinel_server_info{job=~".*driftwatch.*", role="master"}
      )
      or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, shard, redis_server, namespace, region, team) (
        (
          (ALERTS{job=~".*driftwatch.*", alertname="SentinelReplicaDown", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job=~".*driftwatch.*"})
          or (
            ALERTS{job=~".*driftwatch.*", alertname="SentinelReplicaDown", alertstate="firing"}
            and on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"} == 0
          )
          or (
            ALERTS{job=~".*driftwatch.*", alertname="SentinelReplicaDown", alertstate="firing"}
            and on (cluster, job, redis_group, shard) driftwatch_sentinel_failovers_total{job=~".*driftwatch.*"}
          )
        )
        unless on (cluster, job, redis_group, shard) driftwatch_sentinel_server_info{job=~".*driftwatch.*", role="master"}
      )
    for: 10m
    keep_firing_for: 5m
    labels: {severity: info, command: ""}
    annotations:
      summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has lost its replica {{ $labels.redis_server }}
      description: Most sentinels mark it as down (s_down). If it was replaced at a new address, run SENTINEL RESET as the runbook says.
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelReplicaDown.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}&var-redis_group={{ urlquery $labels.redis_group }}&var-shard={{ urlquery $labels.shard }}
  - alert: SentinelEventsUnheard
    expr: |-
      (
        max by (cluster, job, redis_group, sentinel) (driftwatch_sentinel_subscribed{job=~".*driftwatch.*"} and driftwatch_sentinel_up{job=~".*driftwatch.*"} == 1) == 0
      )
      * on (cluster, job, redis_group) group_left (command, namespace, region, team) topk by (cluster, job, redis_group) (1, driftwatch:labels{job=~".*driftwatch.*", kind="sentinel"})
      or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, sentinel) (driftwatch_sentinel_subscribed{job=~".*driftwatch.*"} and driftwatch_sentinel_up{job=~".*driftwatch.*"} == 1) == 0
      or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, sentinel, namespace, region, team) (
        (
          (ALERTS{job=~".*driftwatch.*", alertname="SentinelEventsUnheard", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job=~".*driftwatch.*"})
          or (
            ALERTS{job=~".*driftwatch.*", alertname="SentinelEventsUnheard", alertstate="firing"}
            and on (cluster, job, redis_group, sentinel) driftwatch_sentinel_up{job=~".*driftwatch.*"}
          )
          or (
            ALERTS{job=~".*driftwatch.*", alertname="SentinelEventsUnheard", alertstate="firing"}
            and on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job=~".*driftwatch.*"} == 0
          )
        )
        unless on (cluster, job, redis_group, sentinel) driftwatch_sentinel_up{job=~".*driftwatch.*"} == 1
      )
    for: 15m
    keep_firing_for: 5m
    labels: {severity: warning, command: ""}
    annotations:
      summary: driftwatch cannot subscribe to the sentinel {{ $labels.sentinel }} of {{ $labels.redis_group }}
      description: Failovers that this sentinel aborts are not reported. Its ACL is the usual cause.
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/SentinelEventsUnheard.md
      dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}&var-redis_group={{ urlquery $labels.redis_group }}
  - alert: TwemproxySlaveRwUsingMaster
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="TwemproxySlaveRwUsingMaster"} >= 0
    for: 1m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} points at the master of shard {{ $labels.shard }}
      description: It is meant for a writable replica, but uses {{ $labels.redis_server }}, where one slow command blocks the whole shard. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/TwemproxySlaveRwUsingMaster.md
      dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: TwemproxySlaveRwUsingReadOnly
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="TwemproxySlaveRwUsingReadOnly"} >= 0
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} points at a read-only replica of shard {{ $labels.shard }}
      description: "{{ $labels.redis_server }} answers every write from this pool with READONLY. {{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/TwemproxySlaveRwUsingReadOnly.md
      dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: TwemproxyMastersUsingReplica
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="TwemproxyMastersUsingReplica"} >= 0
    for: 1m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} points at a replica of shard {{ $labels.shard }}
      description: Writes go to {{ $labels.redis_server }}, which refuses them or loses them at its next sync. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/TwemproxyMastersUsingReplica.md
      dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: TwemproxyBackendDown
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="TwemproxyBackendDown"} >= 0
    for: 1m
    keep_firing_for: 5m
    labels: {severity: critical, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} points at a dead server of shard {{ $labels.shard }}
      description: "{{ $labels.redis_server }} is down, so its keys cannot be reached. {{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/TwemproxyBackendDown.md
      dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: TwemproxyUnknownBackend
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="TwemproxyUnknownBackend"} >= 0
    for: 10m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} points at a server that Sentinel does not know
      description: "{{ $labels.redis_server }} is in no shard of the group, so nothing will replace it if it fails. {{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/TwemproxyUnknownBackend.md
      dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: TwemproxyDegradedReplica
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="TwemproxyDegradedReplica"} >= 0
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} reads from a degraded replica of shard {{ $labels.shard }}
      description: "{{ $labels.redis_server }} is out of sync with its master, so the pool reads old data or none. {{ $labels.note }}"
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/TwemproxyDegradedReplica.md
      dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: TwemproxyConfigStale
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="TwemproxyConfigStale"} >= 0
    for: 10m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} may use other backends than its file names
      description: twemproxy never reloads its file. Restart it. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/TwemproxyConfigStale.md
      dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: TwemproxyServerEjected
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="TwemproxyServerEjected"} >= 0
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} keeps ejecting a server
      description: The server's keys go to other servers, where they are missing. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/TwemproxyServerEjected.md
      dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: TwemproxyTimeouts
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="TwemproxyTimeouts"} >= 0
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} has requests that time out
      description: 1% or more of its requests fail, because a server does not answer within the pool's timeout. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/TwemproxyTimeouts.md
      dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: TwemproxyErrors
    expr: driftwatch:finding:page{job=~".*driftwatch.*", alert="TwemproxyErrors"} >= 0
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning, alert: "", reason: "", note: "", command: "", vars: ""}
    annotations:
      summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} has requests that fail
      description: 1% or more of its requests fail, because connections to a server are refused or closed. {{ $labels.note }}
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/TwemproxyErrors.md
      dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
  - alert: DriftwatchSourceDown
    expr: |-
      (max by (cluster, job, source, target) (driftwatch_source_up{job=~".*driftwatch.*"}) == 0)
      * on (cluster, job, source, target) group_left (workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) topk by (cluster, job, source, target) (1, driftwatch:labels{job=~".*driftwatch.*", kind="source"})
      or ignoring (workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) max by (cluster, job, source, target) (driftwatch_source_up{job=~".*driftwatch.*"}) == 0
      or ignoring (workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) max by (cluster, job, source, target, workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) (
        ALERTS{job=~".*driftwatch.*", alertname="DriftwatchSourceDown", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job=~".*driftwatch.*"}
        unless on (cluster, job, source, target) driftwatch_source_up{job=~".*driftwatch.*"}
      )
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning}
    annotations:
      summary: driftwatch cannot read the {{ $labels.source }} source {{ $labels.target }}{{ with $labels.redis_group }} of {{ . }}{{ end }}
      description: No driftwatch instance can read {{ $labels.target }}, so what depends on it is not being checked. The status page gives the cause.
      command: driftwatch check
      runbook_url: runbooks/DriftwatchSourceDown.md
      dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
  - alert: DriftwatchSourceFlapping
    expr: |-
      (max by (cluster, job, source, target) (increase(driftwatch_source_failures_total{job=~".*driftwatch.*"}[1h])) >= 4)
      * on (cluster, job, source, target) group_left (workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) (
        topk by (cluster, job, source, target) (1, driftwatch:labels{job=~".*driftwatch.*", kind="source"})
        or on (cluster, job, source, target) max by (cluster, job, source, target) (present_over_time(driftwatch_source_up{job=~".*driftwatch.*"}[1h]))
      )
      or ignoring (workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) max by (cluster, job, source, target, workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) (
        ALERTS{job=~".*driftwatch.*", alertname="DriftwatchSourceFlapping", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job=~".*driftwatch.*"}
        unless on (cluster, job, source, target) driftwatch_source_up{job=~".*driftwatch.*"}
      )
    keep_firing_for: 5m
    labels: {severity: warning}
    annotations:
      summary: The {{ $labels.source }} source {{ $labels.target }}{{ with $labels.redis_group }} of {{ . }}{{ end }} keeps failing
      description: It has gone down 4 or more times, and each time what depends on it was not checked. The status page gives the last error.
      command: driftwatch check
      runbook_url: runbooks/DriftwatchSourceFlapping.md
      dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
  - alert: DriftwatchCheckCrashed
    expr: |-
      (
        max by (cluster, job, kind, target, check) (driftwatch_check_crashed{job=~".*driftwatch.*"})
        and on (cluster, job, kind, target) max by (cluster, job, kind, target) (driftwatch_evaluation_success{job=~".*driftwatch.*"}) == 0
      )
      or on (cluster, job, kind, target) max by (cluster, job, kind, target) (driftwatch_evaluation_success{job=~".*driftwatch.*"}) == 0
      or max by (cluster, job, kind, target, check) (
        ALERTS{job=~".*driftwatch.*", alertname="DriftwatchCheckCrashed", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job=~".*driftwatch.*"}
        unless on (cluster, job, kind, target) driftwatch_evaluation_success{job=~".*driftwatch.*"}
      )
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning}
    annotations:
      summary: driftwatch crashes on {{ or $labels.check "all checks" }} of the {{ $labels.kind }} target {{ $labels.target }}
      description: This is a bug in driftwatch. Those checks raise no new alert, and their alerts stay as they are. The log has the stack trace.
      command: driftwatch check
      runbook_url: runbooks/DriftwatchCheckCrashed.md
      dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
  - alert: DriftwatchMissing
    expr: |-
      (max by (cluster, job) (present_over_time(up{job=~".*driftwatch.*"}[1d])) unless on (cluster, job) up{job=~".*driftwatch.*"} == 1)
      or (max by (cluster, job) (ALERTS{job=~".*driftwatch.*", alertname="DriftwatchMissing", alertstate="firing"}) and on () absent(up{job=~".*driftwatch.*"}))
      or on () absent(up{job=~".*driftwatch.*"})
    for: 5m
    keep_firing_for: 5m
    labels: {severity: critical}
    annotations:
      summary: No driftwatch instance can be scraped
      description: "Nothing is being checked: no new alert can fire, and those that are firing stay as they are."
      command: kubectl get pods --all-namespaces -l app.kubernetes.io/name=driftwatch -o wide
      runbook_url: runbooks/DriftwatchMissing.md
      dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
  - alert: DriftwatchReplicaDown
    expr: |-
      max by (cluster, job, instance) (
        (up{job=~".*driftwatch.*"} == 0 and on (cluster, job) up{job=~".*driftwatch.*"} == 1)
        or (ALERTS{job=~".*driftwatch.*", alertname="DriftwatchReplicaDown", alertstate="firing"} and on (cluster, job, instance) up{job=~".*driftwatch.*"} == 0)
      )
    for: 15m
    keep_firing_for: 5m
    labels: {severity: warning}
    annotations:
      summary: The driftwatch instance {{ $labels.instance }} cannot be scraped
      description: "{{ $labels.instance }} is down. The checks continue while another instance is up."
      command: kubectl get pods --all-namespaces -l app.kubernetes.io/name=driftwatch -o wide
      runbook_url: runbooks/DriftwatchReplicaDown.md
      dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
  - alert: DriftwatchReloadRejected
    expr: |-
      min by (cluster, job) (driftwatch_config_last_reload_successful{job=~".*driftwatch.*"}) == 0
      or max by (cluster, job) (
        ALERTS{job=~".*driftwatch.*", alertname="DriftwatchReloadRejected", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job=~".*driftwatch.*"}
        unless on (cluster, job) driftwatch_config_last_reload_successful{job=~".*driftwatch.*"}
      )
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning}
    annotations:
      summary: driftwatch rejected its new configuration
      description: It still uses the previous one, and will not start again until the file is fixed. The log names the line.
      command: driftwatch --config.check
      runbook_url: runbooks/DriftwatchReloadRejected.md
      dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
  - alert: DriftwatchRulesOutdated
    expr: |-
      max by (cluster, job, version) (driftwatch_build_info{job=~".*driftwatch.*", version!~"0[.]2[.].*"})
      or max by (cluster, job, version) (
        ALERTS{job=~".*driftwatch.*", alertname="DriftwatchRulesOutdated", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job=~".*driftwatch.*"}
        unless on (cluster, job) driftwatch_build_info{job=~".*driftwatch.*"}
      )
    for: 5m
    keep_firing_for: 5m
    labels: {severity: warning}
    annotations:
      summary: These rules are for driftwatch 0.2, but {{ $labels.version }} runs
      description: They may read series that are gone, and so miss faults. Load the rules of {{ $labels.version }}.
      command: driftwatch version
      runbook_url: runbooks/DriftwatchRulesOutdated.md
      dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
  - alert: DriftwatchFindingsOmitted
    expr: topk without (note, command, vars) (1, group without (check_scope, finding_id, target, alert) (driftwatch:finding:with_text{job=~".*driftwatch.*", alert="DriftwatchFindingsOmitted"} >= 0))
    for: 1m
    keep_firing_for: 5m
    labels: {severity: "{{ $labels.severity }}", note: "", command: "", vars: ""}
    annotations:
      summary: No alert names {{ $labels.note }} of {{ $labels.check }} ({{ $labels.reason }}) in {{ $labels.workspace_cluster }}
      description: They are past maxSeries. The status page lists them all.
      command: '{{ or $labels.command "driftwatch check" }}'
      runbook_url: runbooks/DriftwatchFindingsOmitted.md
      dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
