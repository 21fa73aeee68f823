# Rendered from the Helm chart by `npm run generate`. Make your changes in an overlay.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: driftwatch
  namespace: driftwatch
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
spec:
  groups:
    - name: driftwatch
      rules:
        - expr: |-
            topk by (cluster, job, finding_id) (
              1, (
                max by (cluster, job, check, reason, target, check_scope, finding_id, alert, severity, workspace_cluster, platform, workspace_namespace, workspace_id, node, workspace_pod, expected_node, persistentvolumeclaim, persistentvolume, cause, redis_group, shard, redis_server, sentinel, proxy, pool, proxy_pod, note, command, vars, namespace, region, team) (
                  label_replace(
                    label_replace(
                      label_replace(driftwatch_finding_note_info{job="driftwatch/driftwatch"}, "namespace", "$1", "label_namespace", "(.*)"),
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
                      driftwatch:finding:with_text{job="driftwatch/driftwatch"} >= 0
                      and on (cluster, job, check, reason, target, check_scope) driftwatch_unchecked{job="driftwatch/driftwatch", state="unknown"}
                    )
                    or (
                      driftwatch:finding:with_text{job="driftwatch/driftwatch"} >= 0
                      and on (cluster, job, check, reason, target) driftwatch_unchecked{job="driftwatch/driftwatch", check_scope="", state="unknown"}
                    )
                    or (
                      driftwatch:finding:with_text{job="driftwatch/driftwatch"} >= 0
                      and on (cluster, job) (
                        (up{job="driftwatch/driftwatch"} unless on (cluster, job, instance) driftwatch_ready{job="driftwatch/driftwatch"} == 1)
                        or (present_over_time(up{job="driftwatch/driftwatch"}[1d]) unless on (cluster, job) up{job="driftwatch/driftwatch"})
                      )
                      unless on (cluster, job, check, reason, target) driftwatch_unchecked{job="driftwatch/driftwatch"}
                    )
                  )
                  unless on (cluster, job, check, reason, target) driftwatch_findings{job="driftwatch/driftwatch"}
                  unless on (cluster, job, finding_id) (
                    time() - (driftwatch:finding:with_text{job="driftwatch/driftwatch"} >= 0)
                    > clamp(
                      (driftwatch:finding:with_text{job="driftwatch/driftwatch"} >= 0)
                      - on (cluster, job, alert, workspace_cluster, platform, workspace_namespace, workspace_id, node, workspace_pod, expected_node, persistentvolumeclaim, persistentvolume, cause, redis_group, shard, redis_server, sentinel, proxy, pool) group_left () min by (cluster, job, alert, workspace_cluster, platform, workspace_namespace, workspace_id, node, workspace_pod, expected_node, persistentvolumeclaim, persistentvolume, cause, redis_group, shard, redis_server, sentinel, proxy, pool) (
                        label_replace(
                          ALERTS_FOR_STATE{job="driftwatch/driftwatch"}
                          and ignoring (alertstate) ALERTS{job="driftwatch/driftwatch", alertstate="pending"},
                          "alert", "$1", "alertname", "(.*)"
                        )
                      ), 30, 300
                    )
                  )
                )
                or (
                  driftwatch:finding:with_text{job="driftwatch/driftwatch"} >= 0
                  and on (cluster, job, finding_id) min by (cluster, job, finding_id) (last_over_time(driftwatch_finding_until_timestamp_seconds{job="driftwatch/driftwatch"}[30m])) > time()
                )
              )
            )
            or (driftwatch:finding:with_text{job="driftwatch/driftwatch"} >= 0) * 0 - 1
          record: driftwatch:finding:with_text
        - expr: group without (check_scope, finding_id, note, command, vars) (driftwatch:finding:with_text{job="driftwatch/driftwatch", alert!="DriftwatchFindingsOmitted"} >= 0)
          record: driftwatch:finding
        - expr: |-
            topk without (note, command, vars) (1, group without (check_scope, finding_id, target, check, severity, proxy_pod) (driftwatch:finding:with_text{job="driftwatch/driftwatch", alert!="DriftwatchFindingsOmitted"} >= 0))
            or (driftwatch:finding:page{job="driftwatch/driftwatch"} >= 0) * 0 - 1
          record: driftwatch:finding:page
        - expr: |-
            max by (cluster, job, kind, source, target, workspace_cluster, platform, workspace_namespace, redis_group, proxy, command, namespace, region, team) (
              label_replace(
                label_replace(
                  label_replace(driftwatch_labels{job="driftwatch/driftwatch", workspace_namespace=""}, "namespace", "$1", "label_namespace", "(.*)"),
                  "region", "$1", "label_region", "(.*)"
                ),
                "team", "$1", "label_team", "(.*)"
              )
            )
            or on (cluster, job, kind, source, target, workspace_cluster, platform, workspace_namespace, redis_group, proxy) (
              driftwatch:labels{job="driftwatch/driftwatch"}
              and on (cluster, job) (
                (up{job="driftwatch/driftwatch"} unless on (cluster, job, instance) driftwatch_ready{job="driftwatch/driftwatch"} == 1)
                or (present_over_time(up{job="driftwatch/driftwatch"}[1d]) unless on (cluster, job) up{job="driftwatch/driftwatch"})
              )
            )
          record: driftwatch:labels
        - expr: |-
            group by (cluster, job) (
              (up{job="driftwatch/driftwatch"} unless on (cluster, job, instance) driftwatch_ready{job="driftwatch/driftwatch"} == 1)
              or (present_over_time(up{job="driftwatch/driftwatch"}[1d]) unless on (cluster, job) up{job="driftwatch/driftwatch"})
            )
          record: driftwatch:exporter_out
        - alert: WorkspaceOrphaned
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: '{{ $labels.platform }} {{ if eq $labels.reason "stopped" }}says that it is stopped, but it still runs{{ else }}has no record of it{{ end }}. {{ $labels.note }}'
            runbook_url: runbooks/WorkspaceOrphaned.md
            summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is orphaned ({{ $labels.reason }})
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceOrphaned"} >= 0
          for: 15m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: warning
            vars: ""
        - alert: WorkspaceBackupFailed
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: Its owner's work since the last backup is on the node alone, if that still exists. {{ $labels.note }}
            runbook_url: runbooks/WorkspaceBackupFailed.md
            summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} was not backed up ({{ $labels.reason }})
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceBackupFailed"} >= 0
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: critical
            vars: ""
        - alert: WorkspaceBackupSlow
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: Until it does, its work exists only on its node. Do not drain the node or remove the finalizer. {{ $labels.note }}
            runbook_url: runbooks/WorkspaceBackupSlow.md
            summary: The backup of workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} does not finish
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceBackupSlow"} >= 0
          for: 5m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: warning
            vars: ""
        - alert: WorkspaceBackupAtRisk
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: It is not backed up, and is lost if the node is replaced. Keep the node, and bring it back. {{ $labels.note }}
            runbook_url: runbooks/WorkspaceBackupAtRisk.md
            summary: The work of workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is on node {{ $labels.node }}, which is not ready
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceBackupAtRisk"} >= 0
          for: 1m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: critical
            vars: ""
        - alert: WorkspacePostStartFailing
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&var-workspace_cluster={{ urlquery $labels.workspace_cluster }}&var-platform={{ urlquery $labels.platform }}
            description: "More than 20% of recent starts ended in a failed hook, in 3 or more workspaces. Look for what they share: an image, a registry, a timeout."
            runbook_url: runbooks/WorkspacePostStartFailing.md
            summary: postStart hooks are failing for many {{ $labels.platform }} workspaces in {{ $labels.workspace_cluster }}
          expr: |-
            (
              (
                (
                  sum_over_time(
                    max by (cluster, job, workspace_cluster, platform) (
                      sum by (cluster, job, workspace_cluster, platform, instance) (rate(driftwatch_post_start_failures_total{job="driftwatch/driftwatch"}[5m]))
                    )[30m:15s]
                  )
                  / sum_over_time(
                    max by (cluster, job, workspace_cluster, platform) (
                      sum by (cluster, job, workspace_cluster, platform, instance) (rate(driftwatch_workspace_starts_total{job="driftwatch/driftwatch"}[5m]))
                    )[30m:15s]
                  )
                ) > 0.2
              )
              and (
                count by (cluster, job, workspace_cluster, platform) (
                  max by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) (
                    present_over_time(driftwatch_finding_since_timestamp_seconds{job="driftwatch/driftwatch", check="post-start", reason!="hung"}[30m])
                  )
                  unless on (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) driftwatch_finding_since_timestamp_seconds{job="driftwatch/driftwatch", check="post-start", reason!="hung"} offset 30m
                ) >= 3
              )
            )
            * on (cluster, job, workspace_cluster, platform) group_left (command, namespace, region, team) (
              topk by (cluster, job, workspace_cluster, platform) (1, driftwatch:labels{job="driftwatch/driftwatch", kind="workspaces"})
              or on (cluster, job, workspace_cluster, platform) max by (cluster, job, workspace_cluster, platform) (
                present_over_time(driftwatch_finding_since_timestamp_seconds{job="driftwatch/driftwatch", check="post-start", reason!="hung"}[30m])
              )
            )
            or ignoring (command, namespace, region, team) max by (cluster, job, workspace_cluster, platform, namespace, region, team) (
              (
                (ALERTS{job="driftwatch/driftwatch", alertname="WorkspacePostStartFailing", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job="driftwatch/driftwatch"})
                or (
                  ALERTS{job="driftwatch/driftwatch", alertname="WorkspacePostStartFailing", alertstate="firing"}
                  and on (cluster, job, workspace_cluster) label_replace(driftwatch_unchecked{job="driftwatch/driftwatch", check="post-start", reason="failed"}, "workspace_cluster", "$1", "target", "(.*)")
                )
              )
              unless on (cluster, job, workspace_cluster) label_replace(driftwatch_findings{job="driftwatch/driftwatch", check="post-start", reason="failed"}, "workspace_cluster", "$1", "target", "(.*)")
            )
          for: 5m
          keep_firing_for: 5m
          labels:
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: warning
        - alert: WorkspacePostStartHung
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: The workspace cannot start, and its pod cannot be deleted, until the hook returns. {{ $labels.note }}
            runbook_url: runbooks/WorkspacePostStartHung.md
            summary: The postStart hook of workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} hangs
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspacePostStartHung"} >= 0
          for: 10m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: info
            vars: ""
        - alert: WorkspaceStuckTerminating
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: The pod {{ $labels.workspace_pod }} is long past its grace period, and may hold a volume that the next start needs. {{ $labels.note }}
            runbook_url: runbooks/WorkspaceStuckTerminating.md
            summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is stuck in Terminating ({{ $labels.reason }})
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceStuckTerminating"} >= 0
          for: 10m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: warning
            vars: ""
        - alert: WorkspaceCleanupBlocked
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: 'It cannot be deleted until its files are removed. Its volume is in use on node: {{ or $labels.expected_node "none" }}. {{ $labels.note }}'
            runbook_url: runbooks/WorkspaceCleanupBlocked.md
            summary: The cleanup of workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is blocked ({{ $labels.reason }})
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceCleanupBlocked"} >= 0
          for: 10m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: warning
            vars: ""
        - alert: WorkspaceStuck
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.note }}"
            runbook_url: runbooks/WorkspaceStuck.md
            summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is stuck ({{ $labels.reason }})
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceStuck"} >= 0
          for: 5m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: warning
            vars: ""
        - alert: WorkspaceStartFailed
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.note }}"
            runbook_url: runbooks/WorkspaceStartFailed.md
            summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} failed to start ({{ $labels.reason }})
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceStartFailed"} >= 0
          for: 5m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: info
            vars: ""
        - alert: WorkspaceBroken
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.note }}"
            runbook_url: runbooks/WorkspaceBroken.md
            summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is broken ({{ $labels.reason }})
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceBroken"} >= 0
          for: 5m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: warning
            vars: ""
        - alert: WorkspaceOverdue
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.note }}"
            runbook_url: runbooks/WorkspaceOverdue.md
            summary: Workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} should have been stopped ({{ $labels.reason }})
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceOverdue"} >= 0
          for: 30m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: warning
            vars: ""
        - alert: WorkspaceVolumeAtRisk
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: Its files are deleted when the pod ends. Do not stop the workspace; set its volume's reclaim policy to Retain first. {{ $labels.note }}
            runbook_url: runbooks/WorkspaceVolumeAtRisk.md
            summary: The claim {{ $labels.persistentvolumeclaim }} of workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} is being deleted
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceVolumeAtRisk"} >= 0
          for: 1m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: critical
            vars: ""
        - alert: WorkspaceScheduledBackupFailing
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: Its files are on its volume, but the registry has an older copy or none. {{ $labels.note }}
            runbook_url: runbooks/WorkspaceScheduledBackupFailing.md
            summary: The scheduled backup of workspace {{ $labels.workspace_id }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} does not succeed ({{ $labels.reason }})
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceScheduledBackupFailing"} >= 0
          for: 15m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: warning
            vars: ""
        - alert: WorkspaceStorageOrphaned
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: It costs money, and may be the only copy of some work. Ask its owner before you delete it. {{ $labels.note }}
            runbook_url: runbooks/WorkspaceStorageOrphaned.md
            summary: No workspace uses the storage of {{ $labels.persistentvolumeclaim }} in {{ $labels.workspace_cluster }}/{{ $labels.workspace_namespace }} ({{ $labels.reason }})
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceStorageOrphaned"} >= 0
          for: 15m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: info
            vars: ""
        - alert: WorkspaceOutage
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-workspaces?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.note }}"
            runbook_url: runbooks/WorkspaceOutage.md
            summary: "Many workspaces in {{ $labels.workspace_cluster }} fail ({{ $labels.reason }}: {{ $labels.cause }})"
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="WorkspaceOutage"} >= 0
          for: 1m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: critical
            vars: ""
        - alert: NodeScaleDownUnprotected
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-nodes?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: If the autoscaler removes it, work that has not been backed up is lost. {{ $labels.note }}
            runbook_url: runbooks/NodeScaleDownUnprotected.md
            summary: Node {{ $labels.node }} in {{ $labels.workspace_cluster }} holds workspaces and may be scaled down
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="NodeScaleDownUnprotected"} >= 0
          for: 2m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: critical
            vars: ""
        - alert: NodeScaleDownPinned
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-nodes?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: It costs money until its scale-down annotation is removed. {{ $labels.note }}
            runbook_url: runbooks/NodeScaleDownPinned.md
            summary: Node {{ $labels.node }} in {{ $labels.workspace_cluster }} holds no workspace and cannot be scaled down
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="NodeScaleDownPinned"} >= 0
          for: 30m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: warning
            vars: ""
        - alert: SentinelMasterDown
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.redis_server }} does not serve and no replica has taken over, so writes to the shard fail. {{ $labels.note }}"
            runbook_url: runbooks/SentinelMasterDown.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has no working master
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelMasterDown"} >= 0
          for: 1m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: critical
            vars: ""
        - alert: SentinelNoPromotableReplica
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: If the master fails now, the shard stays down. Bring a replica back, or add one. {{ $labels.note }}
            runbook_url: runbooks/SentinelNoPromotableReplica.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has no replica that Sentinel would promote
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelNoPromotableReplica"} >= 0
          for: 5m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: warning
            vars: ""
        - alert: SentinelNoQuorum
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: No automatic failover can happen. {{ $labels.note }}
            runbook_url: runbooks/SentinelNoQuorum.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has too few sentinels to fail over
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelNoQuorum"} >= 0
          for: 5m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: warning
            vars: ""
        - alert: SentinelsDisagree
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: Clients may be writing to two masters, and the writes to one of them will be discarded. {{ $labels.note }}
            runbook_url: runbooks/SentinelsDisagree.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has sentinels that name different masters
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelsDisagree"} >= 0
          for: 2m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: critical
            vars: ""
        - alert: SentinelTwoMasters
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: Whatever clients write to the second master will be lost. {{ $labels.note }}
            runbook_url: runbooks/SentinelTwoMasters.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has two masters
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelTwoMasters"} >= 0
          for: 2m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: critical
            vars: ""
        - alert: SentinelMasterIsReplica
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: Writes to the server that Sentinel names as the master fail or are lost. {{ $labels.note }}
            runbook_url: runbooks/SentinelMasterIsReplica.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has a master that is a replica
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelMasterIsReplica"} >= 0
          for: 1m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: critical
            vars: ""
        - alert: SentinelWritesRefused
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: Its master answers Sentinel, so no failover will come. {{ $labels.note }}
            runbook_url: runbooks/SentinelWritesRefused.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} refuses writes
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelWritesRefused"} >= 0
          for: 1m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: critical
            vars: ""
        - alert: SentinelMasterRestartedEmpty
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: The master restarted too quickly for a failover, and came back without most of its keys. Its replicas copy that. {{ $labels.note }}
            runbook_url: runbooks/SentinelMasterRestartedEmpty.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has lost its data in a restart
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelMasterRestartedEmpty"} >= 0
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: critical
            vars: ""
        - alert: SentinelShardFlapping
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&var-redis_group={{ urlquery $labels.redis_group }}&var-shard={{ urlquery $labels.shard }}
            description: It has had 3 or more unplanned failovers in a short time. Each drops connections and can lose writes.
            runbook_url: runbooks/SentinelShardFlapping.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} keeps failing over
          expr: |-
            (
              (
                (
                  resets((min by (cluster, job, redis_group, shard) (driftwatch_sentinel_unplanned_config_epoch{job="driftwatch/driftwatch"}) * -1)[30m:30s]) >= 3
                  and (
                    (
                      max by (cluster, job, redis_group, shard) (driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"})
                      - min by (cluster, job, redis_group, shard) (min_over_time(driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"}[1h]))
                    ) >= 3
                  )
                )
                or (
                  group by (cluster, job, redis_group, shard) (driftwatch_finding_since_timestamp_seconds{job="driftwatch/driftwatch", reason="flapping"})
                  and max by (cluster, job, redis_group, shard) (increase(driftwatch_sentinel_failovers_total{job="driftwatch/driftwatch"}[30m])) >= 3
                )
              )
              unless on (cluster, job, redis_group, shard) present_over_time(driftwatch_accepted_finding_info{job="driftwatch/driftwatch", reason="flapping"}[30m])
            )
            * on (cluster, job, redis_group) group_left (command, namespace, region, team) (
              topk by (cluster, job, redis_group) (1, driftwatch:labels{job="driftwatch/driftwatch", kind="sentinel"})
              or on (cluster, job, redis_group) max by (cluster, job, redis_group) (present_over_time(driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"}[30m]))
            )
            or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, shard, namespace, region, team) (
              (
                (ALERTS{job="driftwatch/driftwatch", alertname="SentinelShardFlapping", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job="driftwatch/driftwatch"})
                or (
                  ALERTS{job="driftwatch/driftwatch", alertname="SentinelShardFlapping", alertstate="firing"}
                  and on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"} == 0
                )
              )
              unless on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"} > 0
            )
          keep_firing_for: 5m
          labels:
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: critical
        - alert: SentinelTooFewReplicas
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: It survives fewer failures than planned. Start the missing replicas, or change expect.replicas. {{ $labels.note }}
            runbook_url: runbooks/SentinelTooFewReplicas.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has fewer live replicas than expected
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelTooFewReplicas"} >= 0
          for: 10m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: warning
            vars: ""
        - alert: SentinelUnexpectedSentinels
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: With fewer, the quorum is at risk. With more, another installation may have joined this one. {{ $labels.note }}
            runbook_url: runbooks/SentinelUnexpectedSentinels.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has more or fewer live sentinels than expected
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelUnexpectedSentinels"} >= 0
          for: 10m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: warning
            vars: ""
        - alert: SentinelReplicaUnsynced
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: A failover could promote {{ $labels.redis_server }}, and the other servers would then copy its empty or old data. {{ $labels.note }}
            runbook_url: runbooks/SentinelReplicaUnsynced.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has a replica that has never synced
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelReplicaUnsynced"} >= 0
          for: 15m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: warning
            vars: ""
        - alert: SentinelReplicaDegraded
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.redis_server }} answers, but serves old data or that of another server. {{ $labels.note }}"
            runbook_url: runbooks/SentinelReplicaDegraded.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has a replica that is out of sync ({{ $labels.reason }})
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelReplicaDegraded"} >= 0
          for: 10m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: warning
            vars: ""
        - alert: SentinelNextFailoverAtRisk
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.note }}"
            runbook_url: runbooks/SentinelNextFailoverAtRisk.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} may not survive its next failover ({{ $labels.reason }})
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelNextFailoverAtRisk"} >= 0
          for: 15m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: warning
            vars: ""
        - alert: SentinelServerClaimedTwice
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.note }}"
            runbook_url: runbooks/SentinelServerClaimedTwice.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} shares the server {{ $labels.redis_server }} with another shard
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelServerClaimedTwice"} >= 0
          for: 2m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: critical
            vars: ""
        - alert: SentinelClientsMissMaster
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.note }}"
            runbook_url: runbooks/SentinelClientsMissMaster.md
            summary: Clients of {{ or $labels.shard "the shards" }} of {{ $labels.redis_group }} do not reach the master ({{ $labels.reason }})
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelClientsMissMaster"} >= 0
          for: 3m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: critical
            vars: ""
        - alert: SentinelLoopbackAddress
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.note }}"
            runbook_url: runbooks/SentinelLoopbackAddress.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has a master at a loopback address
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelLoopbackAddress"} >= 0
          for: 5m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: warning
            vars: ""
        - alert: SentinelShardMissing
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: Clients that ask Sentinel find no master, and no failover can happen. {{ $labels.note }}
            runbook_url: runbooks/SentinelShardMissing.md
            summary: No sentinel of {{ $labels.redis_group }} monitors {{ or $labels.shard "any shard" }}
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="SentinelShardMissing"} >= 0
          for: 2m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: critical
            vars: ""
        - expr: |-
            max by (cluster, job, redis_group, shard) (driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"})
            unless (
              max by (cluster, job, redis_group, shard) (driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"})
              == max by (cluster, job, redis_group, shard) (last_over_time(driftwatch:sentinel:epoch_checkpoint{job="driftwatch/driftwatch"}[1h]))
            )
          record: driftwatch:sentinel:epoch_checkpoint
        - alert: SentinelFailover
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}&var-redis_group={{ urlquery $labels.redis_group }}&var-shard={{ urlquery $labels.shard }}
            description: The master was {{ or $labels.from "replaced while driftwatch was not watching" }}. {{ if eq $value 2.0 }}It was planned.{{ else }}Nothing shows that it was planned.{{ end }} Writes that had not reached the new master are lost. Check that the shard has a replica left, and that the proxies use the new master.
            runbook_url: runbooks/SentinelFailover.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} failed over to {{ or $labels.to "another server" }}
          expr: |-
            (
              group by (cluster, job, redis_group, shard, from, to) (
                (
                  ALERTS{job="driftwatch/driftwatch", alertname="SentinelFailover", alertstate="firing"}
                  unless on (cluster, job, redis_group, shard, from, to) (
                    count_over_time(ALERTS{job="driftwatch/driftwatch", alertname="SentinelFailover", alertstate="firing"}[10m])
                    < on (cluster, job, redis_group, shard) group_left () min by (cluster, job, redis_group, shard) (
                      (
                        count_over_time(ALERTS{job="driftwatch/driftwatch", alertname="SentinelFailover", alertstate="firing"}[10m])
                        or on (cluster, job, redis_group, shard, from, to) (
                          (
                            driftwatch_sentinel_last_failover_info{job="driftwatch/driftwatch"}
                            unless on (cluster, job, redis_group, shard, instance) (
                              driftwatch_sentinel_last_failover_timestamp_seconds{job="driftwatch/driftwatch"}
                              == last_over_time(driftwatch_sentinel_last_failover_timestamp_seconds{job="driftwatch/driftwatch"}[5m] offset 10m)
                            )
                            and on (cluster, job, redis_group, shard, from) label_replace(
                              max by (cluster, job, redis_group, shard, to) (count_over_time(ALERTS{job="driftwatch/driftwatch", alertname="SentinelFailover", alertstate="firing"}[10m])),
                              "from", "$1", "to", "(.*)"
                            )
                          ) * 0
                        )
                      )
                      and on (cluster, job, redis_group, shard, to) (
                        label_replace(driftwatch_sentinel_server_info{job="driftwatch/driftwatch", role="master"}, "to", "$1", "redis_server", "(.*)")
                        and on (cluster, job, redis_group, shard, instance) (
                          driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"}
                          == on (cluster, job, redis_group, shard) group_left () max by (cluster, job, redis_group, shard) (last_over_time(driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"}[10m]))
                        )
                      )
                    )
                  )
                )
                or on (cluster, job, redis_group, shard, from, to) (
                  driftwatch_sentinel_last_failover_info{job="driftwatch/driftwatch"}
                  unless on (cluster, job, redis_group, shard, instance) (
                    driftwatch_sentinel_last_failover_timestamp_seconds{job="driftwatch/driftwatch"}
                    == last_over_time(driftwatch_sentinel_last_failover_timestamp_seconds{job="driftwatch/driftwatch"}[5m] offset 10m)
                  )
                  and on (cluster, job, redis_group, shard, from) label_replace(
                    max by (cluster, job, redis_group, shard, to) (count_over_time(ALERTS{job="driftwatch/driftwatch", alertname="SentinelFailover", alertstate="firing"}[10m])),
                    "from", "$1", "to", "(.*)"
                  )
                )
                or on (cluster, job, redis_group, shard, to) (
                  driftwatch_sentinel_last_failover_info{job="driftwatch/driftwatch"}
                  unless on (cluster, job, redis_group, shard, instance) (
                    driftwatch_sentinel_last_failover_timestamp_seconds{job="driftwatch/driftwatch"}
                    == last_over_time(driftwatch_sentinel_last_failover_timestamp_seconds{job="driftwatch/driftwatch"}[5m] offset 10m)
                  )
                )
                or on (cluster, job, redis_group, shard, to) (
                  label_replace(driftwatch_sentinel_server_info{job="driftwatch/driftwatch", role="master"}, "to", "$1", "redis_server", "(.*)")
                  and on (cluster, job, redis_group, shard, instance) (
                    driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"}
                    == on (cluster, job, redis_group, shard) group_left () max by (cluster, job, redis_group, shard) (last_over_time(driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"}[10m]))
                  )
                )
                or on (cluster, job, redis_group, shard) driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"}
              )
              and on (cluster, job, redis_group, shard) (
                (
                  max by (cluster, job, redis_group, shard) (last_over_time(driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"}[10m]))
                  > (
                    max by (cluster, job, redis_group, shard) (last_over_time(driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"}[5m] offset 10m))
                    or max by (cluster, job, redis_group, shard) (last_over_time(driftwatch:sentinel:epoch_checkpoint{job="driftwatch/driftwatch"}[1d1h] offset 10m))
                    or min by (cluster, job, redis_group, shard) (min_over_time(driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"}[10m]))
                  )
                )
                or (
                  max by (cluster, job, redis_group, shard) (increase(driftwatch_sentinel_failovers_total{job="driftwatch/driftwatch"}[10m]) > 0)
                  unless (
                    (
                      max by (cluster, job, redis_group, shard) (last_over_time(driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"}[10m]))
                      == max by (cluster, job, redis_group, shard) (last_over_time(driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"}[5m] offset 10m))
                    )
                    unless on (cluster, job, redis_group, shard) (
                      driftwatch_sentinel_server_info{job="driftwatch/driftwatch", role="master"}
                      unless on (cluster, job, redis_group, shard, redis_server) present_over_time(driftwatch_sentinel_server_info{job="driftwatch/driftwatch", role="master"}[5m] offset 10m)
                    )
                  )
                )
              )
            )
            * on (cluster, job, redis_group, shard) group_left () (
              (
                max by (cluster, job, redis_group, shard) (
                  driftwatch_sentinel_last_failover_planned{job="driftwatch/driftwatch"} == 1
                  unless on (cluster, job, redis_group, shard, instance) (
                    driftwatch_sentinel_last_failover_timestamp_seconds{job="driftwatch/driftwatch"}
                    == last_over_time(driftwatch_sentinel_last_failover_timestamp_seconds{job="driftwatch/driftwatch"}[5m] offset 10m)
                  )
                ) * 2
              )
              or (
                max by (cluster, job, redis_group, shard) (present_over_time(driftwatch_sentinel_config_epoch{job="driftwatch/driftwatch"}[10m]))
                or max by (cluster, job, redis_group, shard) (present_over_time(driftwatch_sentinel_last_failover_timestamp_seconds{job="driftwatch/driftwatch"}[10m]))
              )
            )
            * on (cluster, job, redis_group) group_left (command, namespace, region, team) (
              topk by (cluster, job, redis_group) (1, driftwatch:labels{job="driftwatch/driftwatch", kind="sentinel"})
              or on (cluster, job, redis_group) max by (cluster, job, redis_group) (present_over_time(driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"}[10m]))
            )
            or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, shard, from, to, namespace, region, team) (
              (
                (
                  ALERTS{job="driftwatch/driftwatch", alertname="SentinelFailover", alertstate="firing"}
                  and on (cluster, job) (
                    (up{job="driftwatch/driftwatch"} unless on (cluster, job, instance) driftwatch_ready{job="driftwatch/driftwatch"} == 1)
                    or (present_over_time(up{job="driftwatch/driftwatch"}[1d]) unless on (cluster, job) up{job="driftwatch/driftwatch"})
                  )
                )
                or (
                  ALERTS{job="driftwatch/driftwatch", alertname="SentinelFailover", alertstate="firing"}
                  and on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"} == 0
                )
              )
              unless on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"} > 0
            )
          labels:
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: warning
        - alert: SentinelFailoverAborted
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}&var-redis_group={{ urlquery $labels.redis_group }}&var-shard={{ urlquery $labels.shard }}
            description: Sentinel tried to replace the master and gave up. It tries again while the master is down.
            runbook_url: runbooks/SentinelFailoverAborted.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} had a failover aborted ({{ $labels.reason }})
          expr: |-
            max by (cluster, job, redis_group, shard, reason) (increase(driftwatch_sentinel_failover_aborts_total{job="driftwatch/driftwatch"}[10m]) > 0)
            * on (cluster, job, redis_group) group_left (command, namespace, region, team) (
              topk by (cluster, job, redis_group) (1, driftwatch:labels{job="driftwatch/driftwatch", kind="sentinel"})
              or on (cluster, job, redis_group) max by (cluster, job, redis_group) (present_over_time(driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"}[10m]))
            )
            or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, shard, reason, namespace, region, team) (
              (
                (ALERTS{job="driftwatch/driftwatch", alertname="SentinelFailoverAborted", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job="driftwatch/driftwatch"})
                or (
                  ALERTS{job="driftwatch/driftwatch", alertname="SentinelFailoverAborted", alertstate="firing"}
                  and on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"} == 0
                )
              )
              unless on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"} > 0
            )
          keep_firing_for: 5m
          labels:
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: warning
        - alert: SentinelGroupUnreachable
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}&var-redis_group={{ urlquery $labels.redis_group }}
            description: If they are down, clients cannot find their masters and no failover can happen.
            runbook_url: runbooks/SentinelGroupUnreachable.md
            summary: No sentinel of {{ $labels.redis_group }} answers
          expr: |-
            (
              (
                (max by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"}) == bool 0) == 1
                or (
                  avg_over_time((max by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"}) == bool 0)[2m:6s]) > 0.5
                  and resets((max by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"}) == bool 0)[4m:12s]) > 1
                )
              )
              unless on (cluster, job, redis_group) driftwatch_sentinel_login_failed_sentinels{job="driftwatch/driftwatch"} > 0
            )
            * on (cluster, job, redis_group) group_left (command, namespace, region, team) (
              topk by (cluster, job, redis_group) (1, driftwatch:labels{job="driftwatch/driftwatch", kind="sentinel"})
              or on (cluster, job, redis_group) group by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"})
            )
            or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, namespace, region, team) (
              ALERTS{job="driftwatch/driftwatch", alertname="SentinelGroupUnreachable", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job="driftwatch/driftwatch"}
              unless on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"}
            )
          for: 2m
          keep_firing_for: 5m
          labels:
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: critical
        - alert: DriftwatchLoginFailed
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}&var-redis_group={{ urlquery $labels.redis_group }}
            description: The group is not being checked, but it may be up. Check passwordFile, the ACL and the certificates.
            runbook_url: runbooks/DriftwatchLoginFailed.md
            summary: driftwatch cannot log in to the sentinels of {{ $labels.redis_group }}
          expr: |-
            (
              (max by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"}) == bool 0) == 1
              and on (cluster, job, redis_group) driftwatch_sentinel_login_failed_sentinels{job="driftwatch/driftwatch"} > 0
            )
            * on (cluster, job, redis_group) group_left (command, namespace, region, team) (
              topk by (cluster, job, redis_group) (1, driftwatch:labels{job="driftwatch/driftwatch", kind="sentinel"})
              or on (cluster, job, redis_group) group by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"})
            )
            or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, namespace, region, team) (
              ALERTS{job="driftwatch/driftwatch", alertname="DriftwatchLoginFailed", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job="driftwatch/driftwatch"}
              unless on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"}
            )
          for: 2m
          keep_firing_for: 5m
          labels:
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: warning
        - alert: SentinelReplicaDown
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}&var-redis_group={{ urlquery $labels.redis_group }}&var-shard={{ urlquery $labels.shard }}
            description: Most sentinels mark it as down (s_down). If it was replaced at a new address, run SENTINEL RESET as the runbook says.
            runbook_url: runbooks/SentinelReplicaDown.md
            summary: Shard {{ $labels.shard }} of {{ $labels.redis_group }} has lost its replica {{ $labels.redis_server }}
          expr: |-
            max by (cluster, job, redis_group, shard, redis_server) (
              driftwatch_sentinel_server_state_info{job="driftwatch/driftwatch", state="down"}
              unless on (cluster, job, redis_group, shard, redis_server, instance) driftwatch_sentinel_server_info{job="driftwatch/driftwatch", role="master"}
            )
            * on (cluster, job, redis_group) group_left (command, namespace, region, team) topk by (cluster, job, redis_group) (1, driftwatch:labels{job="driftwatch/driftwatch", kind="sentinel"})
            or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, shard, redis_server) (
              driftwatch_sentinel_server_state_info{job="driftwatch/driftwatch", state="down"}
              unless on (cluster, job, redis_group, shard, redis_server, instance) driftwatch_sentinel_server_info{job="driftwatch/driftwatch", role="master"}
            )
            or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, shard, redis_server, namespace, region, team) (
              (
                (ALERTS{job="driftwatch/driftwatch", alertname="SentinelReplicaDown", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job="driftwatch/driftwatch"})
                or (
                  ALERTS{job="driftwatch/driftwatch", alertname="SentinelReplicaDown", alertstate="firing"}
                  and on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"} == 0
                )
                or (
                  ALERTS{job="driftwatch/driftwatch", alertname="SentinelReplicaDown", alertstate="firing"}
                  and on (cluster, job, redis_group, shard) driftwatch_sentinel_failovers_total{job="driftwatch/driftwatch"}
                )
              )
              unless on (cluster, job, redis_group, shard) driftwatch_sentinel_server_info{job="driftwatch/driftwatch", role="master"}
            )
          for: 10m
          keep_firing_for: 5m
          labels:
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: info
        - alert: SentinelEventsUnheard
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-sentinel?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}&var-redis_group={{ urlquery $labels.redis_group }}
            description: Failovers that this sentinel aborts are not reported. Its ACL is the usual cause.
            runbook_url: runbooks/SentinelEventsUnheard.md
            summary: driftwatch cannot subscribe to the sentinel {{ $labels.sentinel }} of {{ $labels.redis_group }}
          expr: |-
            (
              max by (cluster, job, redis_group, sentinel) (driftwatch_sentinel_subscribed{job="driftwatch/driftwatch"} and driftwatch_sentinel_up{job="driftwatch/driftwatch"} == 1) == 0
            )
            * on (cluster, job, redis_group) group_left (command, namespace, region, team) topk by (cluster, job, redis_group) (1, driftwatch:labels{job="driftwatch/driftwatch", kind="sentinel"})
            or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, sentinel) (driftwatch_sentinel_subscribed{job="driftwatch/driftwatch"} and driftwatch_sentinel_up{job="driftwatch/driftwatch"} == 1) == 0
            or ignoring (command, namespace, region, team) max by (cluster, job, redis_group, sentinel, namespace, region, team) (
              (
                (ALERTS{job="driftwatch/driftwatch", alertname="SentinelEventsUnheard", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job="driftwatch/driftwatch"})
                or (
                  ALERTS{job="driftwatch/driftwatch", alertname="SentinelEventsUnheard", alertstate="firing"}
                  and on (cluster, job, redis_group, sentinel) driftwatch_sentinel_up{job="driftwatch/driftwatch"}
                )
                or (
                  ALERTS{job="driftwatch/driftwatch", alertname="SentinelEventsUnheard", alertstate="firing"}
                  and on (cluster, job, redis_group) driftwatch_sentinel_reachable_sentinels{job="driftwatch/driftwatch"} == 0
                )
              )
              unless on (cluster, job, redis_group, sentinel) driftwatch_sentinel_up{job="driftwatch/driftwatch"} == 1
            )
          for: 15m
          keep_firing_for: 5m
          labels:
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: warning
        - alert: TwemproxySlaveRwUsingMaster
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: It is meant for a writable replica, but uses {{ $labels.redis_server }}, where one slow command blocks the whole shard. {{ $labels.note }}
            runbook_url: runbooks/TwemproxySlaveRwUsingMaster.md
            summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} points at the master of shard {{ $labels.shard }}
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="TwemproxySlaveRwUsingMaster"} >= 0
          for: 1m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: critical
            vars: ""
        - alert: TwemproxySlaveRwUsingReadOnly
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.redis_server }} answers every write from this pool with READONLY. {{ $labels.note }}"
            runbook_url: runbooks/TwemproxySlaveRwUsingReadOnly.md
            summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} points at a read-only replica of shard {{ $labels.shard }}
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="TwemproxySlaveRwUsingReadOnly"} >= 0
          for: 5m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: warning
            vars: ""
        - alert: TwemproxyMastersUsingReplica
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: Writes go to {{ $labels.redis_server }}, which refuses them or loses them at its next sync. {{ $labels.note }}
            runbook_url: runbooks/TwemproxyMastersUsingReplica.md
            summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} points at a replica of shard {{ $labels.shard }}
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="TwemproxyMastersUsingReplica"} >= 0
          for: 1m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: critical
            vars: ""
        - alert: TwemproxyBackendDown
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.redis_server }} is down, so its keys cannot be reached. {{ $labels.note }}"
            runbook_url: runbooks/TwemproxyBackendDown.md
            summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} points at a dead server of shard {{ $labels.shard }}
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="TwemproxyBackendDown"} >= 0
          for: 1m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: critical
            vars: ""
        - alert: TwemproxyUnknownBackend
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.redis_server }} is in no shard of the group, so nothing will replace it if it fails. {{ $labels.note }}"
            runbook_url: runbooks/TwemproxyUnknownBackend.md
            summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} points at a server that Sentinel does not know
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="TwemproxyUnknownBackend"} >= 0
          for: 10m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: warning
            vars: ""
        - alert: TwemproxyDegradedReplica
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: "{{ $labels.redis_server }} is out of sync with its master, so the pool reads old data or none. {{ $labels.note }}"
            runbook_url: runbooks/TwemproxyDegradedReplica.md
            summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} reads from a degraded replica of shard {{ $labels.shard }}
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="TwemproxyDegradedReplica"} >= 0
          for: 5m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: warning
            vars: ""
        - alert: TwemproxyConfigStale
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: twemproxy never reloads its file. Restart it. {{ $labels.note }}
            runbook_url: runbooks/TwemproxyConfigStale.md
            summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} may use other backends than its file names
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="TwemproxyConfigStale"} >= 0
          for: 10m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: warning
            vars: ""
        - alert: TwemproxyServerEjected
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: The server's keys go to other servers, where they are missing. {{ $labels.note }}
            runbook_url: runbooks/TwemproxyServerEjected.md
            summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} keeps ejecting a server
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="TwemproxyServerEjected"} >= 0
          for: 5m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: warning
            vars: ""
        - alert: TwemproxyTimeouts
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: 1% or more of its requests fail, because a server does not answer within the pool's timeout. {{ $labels.note }}
            runbook_url: runbooks/TwemproxyTimeouts.md
            summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} has requests that time out
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="TwemproxyTimeouts"} >= 0
          for: 5m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: warning
            vars: ""
        - alert: TwemproxyErrors
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-twemproxy?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ urlquery $labels.job }}&{{ $labels.vars }}
            description: 1% or more of its requests fail, because connections to a server are refused or closed. {{ $labels.note }}
            runbook_url: runbooks/TwemproxyErrors.md
            summary: Pool {{ $labels.pool }} of proxy {{ $labels.proxy }} of {{ $labels.redis_group }} has requests that fail
          expr: driftwatch:finding:page{job="driftwatch/driftwatch", alert="TwemproxyErrors"} >= 0
          for: 5m
          keep_firing_for: 5m
          labels:
            alert: ""
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            reason: ""
            severity: warning
            vars: ""
        - alert: DriftwatchSourceDown
          annotations:
            command: kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check
            dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
            description: No driftwatch instance can read {{ $labels.target }}, so what depends on it is not being checked. The status page gives the cause.
            runbook_url: runbooks/DriftwatchSourceDown.md
            summary: driftwatch cannot read the {{ $labels.source }} source {{ $labels.target }}{{ with $labels.redis_group }} of {{ . }}{{ end }}
          expr: |-
            (max by (cluster, job, source, target) (driftwatch_source_up{job="driftwatch/driftwatch"}) == 0)
            * on (cluster, job, source, target) group_left (workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) topk by (cluster, job, source, target) (1, driftwatch:labels{job="driftwatch/driftwatch", kind="source"})
            or ignoring (workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) max by (cluster, job, source, target) (driftwatch_source_up{job="driftwatch/driftwatch"}) == 0
            or ignoring (workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) max by (cluster, job, source, target, workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) (
              ALERTS{job="driftwatch/driftwatch", alertname="DriftwatchSourceDown", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job="driftwatch/driftwatch"}
              unless on (cluster, job, source, target) driftwatch_source_up{job="driftwatch/driftwatch"}
            )
          for: 5m
          keep_firing_for: 5m
          labels:
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: warning
        - alert: DriftwatchSourceFlapping
          annotations:
            command: kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check
            dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
            description: It has gone down 4 or more times, and each time what depends on it was not checked. The status page gives the last error.
            runbook_url: runbooks/DriftwatchSourceFlapping.md
            summary: The {{ $labels.source }} source {{ $labels.target }}{{ with $labels.redis_group }} of {{ . }}{{ end }} keeps failing
          expr: |-
            (max by (cluster, job, source, target) (increase(driftwatch_source_failures_total{job="driftwatch/driftwatch"}[1h])) >= 4)
            * on (cluster, job, source, target) group_left (workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) (
              topk by (cluster, job, source, target) (1, driftwatch:labels{job="driftwatch/driftwatch", kind="source"})
              or on (cluster, job, source, target) max by (cluster, job, source, target) (present_over_time(driftwatch_source_up{job="driftwatch/driftwatch"}[1h]))
            )
            or ignoring (workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) max by (cluster, job, source, target, workspace_cluster, platform, workspace_namespace, redis_group, proxy, namespace, region, team) (
              ALERTS{job="driftwatch/driftwatch", alertname="DriftwatchSourceFlapping", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job="driftwatch/driftwatch"}
              unless on (cluster, job, source, target) driftwatch_source_up{job="driftwatch/driftwatch"}
            )
          keep_firing_for: 5m
          labels:
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: warning
        - alert: DriftwatchCheckCrashed
          annotations:
            command: kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check
            dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
            description: This is a bug in driftwatch. Those checks raise no new alert, and their alerts stay as they are. The log has the stack trace.
            runbook_url: runbooks/DriftwatchCheckCrashed.md
            summary: driftwatch crashes on {{ or $labels.check "all checks" }} of the {{ $labels.kind }} target {{ $labels.target }}
          expr: |-
            (
              max by (cluster, job, kind, target, check) (driftwatch_check_crashed{job="driftwatch/driftwatch"})
              and on (cluster, job, kind, target) max by (cluster, job, kind, target) (driftwatch_evaluation_success{job="driftwatch/driftwatch"}) == 0
            )
            or on (cluster, job, kind, target) max by (cluster, job, kind, target) (driftwatch_evaluation_success{job="driftwatch/driftwatch"}) == 0
            or max by (cluster, job, kind, target, check) (
              ALERTS{job="driftwatch/driftwatch", alertname="DriftwatchCheckCrashed", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job="driftwatch/driftwatch"}
              unless on (cluster, job, kind, target) driftwatch_evaluation_success{job="driftwatch/driftwatch"}
            )
          for: 5m
          keep_firing_for: 5m
          labels:
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: warning
        - alert: DriftwatchMissing
          annotations:
            command: kubectl get pods --all-namespaces -l app.kubernetes.io/name=driftwatch -o wide
            dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
            description: "Nothing is being checked: no new alert can fire, and those that are firing stay as they are."
            runbook_url: runbooks/DriftwatchMissing.md
            summary: No driftwatch instance can be scraped
          expr: |-
            (max by (cluster, job) (present_over_time(up{job="driftwatch/driftwatch"}[1d])) unless on (cluster, job) up{job="driftwatch/driftwatch"} == 1)
            or (max by (cluster, job) (ALERTS{job="driftwatch/driftwatch", alertname="DriftwatchMissing", alertstate="firing"}) and on () absent(up{job="driftwatch/driftwatch"}))
            or on () absent(up{job="driftwatch/driftwatch"})
          for: 5m
          keep_firing_for: 5m
          labels:
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: critical
        - alert: DriftwatchReplicaDown
          annotations:
            command: kubectl get pods --all-namespaces -l app.kubernetes.io/name=driftwatch -o wide
            dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
            description: "{{ $labels.instance }} is down. The checks continue while another instance is up."
            runbook_url: runbooks/DriftwatchReplicaDown.md
            summary: The driftwatch instance {{ $labels.instance }} cannot be scraped
          expr: |-
            max by (cluster, job, instance) (
              (up{job="driftwatch/driftwatch"} == 0 and on (cluster, job) up{job="driftwatch/driftwatch"} == 1)
              or (ALERTS{job="driftwatch/driftwatch", alertname="DriftwatchReplicaDown", alertstate="firing"} and on (cluster, job, instance) up{job="driftwatch/driftwatch"} == 0)
            )
          for: 15m
          keep_firing_for: 5m
          labels:
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: warning
        - alert: DriftwatchReloadRejected
          annotations:
            command: kubectl -n driftwatch exec deploy/driftwatch -- driftwatch --config.check
            dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
            description: It still uses the previous one, and will not start again until the file is fixed. The log names the line.
            runbook_url: runbooks/DriftwatchReloadRejected.md
            summary: driftwatch rejected its new configuration
          expr: |-
            min by (cluster, job) (driftwatch_config_last_reload_successful{job="driftwatch/driftwatch"}) == 0
            or max by (cluster, job) (
              ALERTS{job="driftwatch/driftwatch", alertname="DriftwatchReloadRejected", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job="driftwatch/driftwatch"}
              unless on (cluster, job) driftwatch_config_last_reload_successful{job="driftwatch/driftwatch"}
            )
          for: 5m
          keep_firing_for: 5m
          labels:
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: warning
        - alert: DriftwatchRulesOutdated
          annotations:
            command: kubectl -n driftwatch exec deploy/driftwatch -- driftwatch version
            dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
            description: They may read series that are gone, and so miss faults. Load the rules of {{ $labels.version }}.
            runbook_url: runbooks/DriftwatchRulesOutdated.md
            summary: These rules are for driftwatch 0.2, but {{ $labels.version }} runs
          expr: |-
            max by (cluster, job, version) (driftwatch_build_info{job="driftwatch/driftwatch", version!~"0[.]2[.].*"})
            or max by (cluster, job, version) (
              ALERTS{job="driftwatch/driftwatch", alertname="DriftwatchRulesOutdated", alertstate="firing"} and on (cluster, job) driftwatch:exporter_out{job="driftwatch/driftwatch"}
              unless on (cluster, job) driftwatch_build_info{job="driftwatch/driftwatch"}
            )
          for: 5m
          keep_firing_for: 5m
          labels:
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            severity: warning
        - alert: DriftwatchFindingsOmitted
          annotations:
            command: '{{ or $labels.command "kubectl -n driftwatch exec deploy/driftwatch -- driftwatch check" }}'
            dashboard_url: d/driftwatch-exporter?var-cluster={{ or $labels.cluster "All" | urlquery }}&var-job={{ or $labels.job "All" | urlquery }}
            description: They are past maxSeries. The status page lists them all.
            runbook_url: runbooks/DriftwatchFindingsOmitted.md
            summary: No alert names {{ $labels.note }} of {{ $labels.check }} ({{ $labels.reason }}) in {{ $labels.workspace_cluster }}
          expr: topk without (note, command, vars) (1, group without (check_scope, finding_id, target, alert) (driftwatch:finding:with_text{job="driftwatch/driftwatch", alert="DriftwatchFindingsOmitted"} >= 0))
          for: 1m
          keep_firing_for: 5m
          labels:
            command: ""
            namespace: '{{ or $labels.namespace "driftwatch" }}'
            note: ""
            severity: "{{ $labels.severity }}"
            vars: ""
