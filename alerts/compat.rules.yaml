# Generated for driftwatch 0.2. To change it, set `bundle` in the configuration and run `driftwatch generate`.
# Optional: the saas_* and boxy_* series, for alerts written for 3scale's tools.
groups:
- name: driftwatch-compat
  interval: 15s
  rules:
  - record: instance:saas_redis_sentinel_switch_master_count:offset
    expr: |-
      (
        (
          max by (cluster, job, redis_group, shard, instance) (driftwatch_sentinel_failovers_total{job=~".*driftwatch.*"}) * -1
          + on (cluster, job, redis_group, shard) group_left () max by (cluster, job, redis_group, shard) (saas_redis_sentinel_switch_master_count{job=~".*driftwatch.*"} offset 2m)
        )
        > last_over_time(instance:saas_redis_sentinel_switch_master_count:offset{job=~".*driftwatch.*"}[10m])
      )
      or (
        last_over_time(instance:saas_redis_sentinel_switch_master_count:offset{job=~".*driftwatch.*"}[10m])
        and max by (cluster, job, redis_group, shard, instance) (driftwatch_sentinel_failovers_total{job=~".*driftwatch.*"})
      )
      or (
        max by (cluster, job, redis_group, shard, instance) (driftwatch_sentinel_failovers_total{job=~".*driftwatch.*"}) * -1
        + on (cluster, job, redis_group, shard) group_left () max by (cluster, job, redis_group, shard) (last_over_time(saas_redis_sentinel_switch_master_count{job=~".*driftwatch.*"}[10m]))
      )
      or max by (cluster, job, redis_group, shard, instance) (driftwatch_sentinel_failovers_total{job=~".*driftwatch.*"}) * 0
  - record: saas_redis_sentinel_switch_master_count
    expr: |-
      max by (cluster, job, redis_group, shard) (
        (
          max by (cluster, job, redis_group, shard, instance) (driftwatch_sentinel_failovers_total{job=~".*driftwatch.*"})
          + instance:saas_redis_sentinel_switch_master_count:offset{job=~".*driftwatch.*"}
        )
        or (
          max by (cluster, job, redis_group, shard) (last_over_time(saas_redis_sentinel_switch_master_count{job=~".*driftwatch.*"}[10m]))
          and on (cluster, job, redis_group, shard) max by (cluster, job, redis_group, shard, instance) (driftwatch_sentinel_failovers_total{job=~".*driftwatch.*"})
        )
      )
  - record: instance:saas_redis_sentinel_failover_abort_no_good_slave_count:offset
    expr: |-
      (
        (
          max by (cluster, job, redis_group, shard, instance) (driftwatch_sentinel_failover_aborts_total{job=~".*driftwatch.*", reason="no-good-slave"}) * -1
          + on (cluster, job, redis_group, shard) group_left () max by (cluster, job, redis_group, shard) (saas_redis_sentinel_failover_abort_no_good_slave_count{job=~".*driftwatch.*"} offset 2m)
        )
        > last_over_time(instance:saas_redis_sentinel_failover_abort_no_good_slave_count:offset{job=~".*driftwatch.*"}[10m])
      )
      or (
        last_over_time(instance:saas_redis_sentinel_failover_abort_no_good_slave_count:offset{job=~".*driftwatch.*"}[10m])
        and max by (cluster, job, redis_group, shard, instance) (driftwatch_sentinel_failover_aborts_total{job=~".*driftwatch.*", reason="no-good-slave"})
      )
      or (
        max by (cluster, job, redis_group, shard, instance) (driftwatch_sentinel_failover_aborts_total{job=~".*driftwatch.*", reason="no-good-slave"}) * -1
        + on (cluster, job, redis_group, shard) group_left () max by (cluster, job, redis_group, shard) (last_over_time(saas_redis_sentinel_failover_abort_no_good_slave_count{job=~".*driftwatch.*"}[10m]))
      )
      or max by (cluster, job, redis_group, shard, instance) (driftwatch_sentinel_failover_aborts_total{job=~".*driftwatch.*", reason="no-good-slave"}) * 0
  - record: saas_redis_sentinel_failover_abort_no_good_slave_count
    expr: |-
      max by (cluster, job, redis_group, shard) (
        (
          max by (cluster, job, redis_group, shard, instance) (driftwatch_sentinel_failover_aborts_total{job=~".*driftwatch.*", reason="no-good-slave"})
          + instance:saas_redis_sentinel_failover_abort_no_good_slave_count:offset{job=~".*driftwatch.*"}
        )
        or (
          max by (cluster, job, redis_group, shard) (last_over_time(saas_redis_sentinel_failover_abort_no_good_slave_count{job=~".*driftwatch.*"}[10m]))
          and on (cluster, job, redis_group, shard) max by (cluster, job, redis_group, shard, instance) (driftwatch_sentinel_failover_aborts_total{job=~".*driftwatch.*", reason="no-good-slave"})
        )
      )
  - record: instance:saas_redis_sentinel_sdown_count:offset
    expr: |-
      (
        (
          max by (cluster, job, redis_group, sentinel, shard, redis_server, instance) (driftwatch_sentinel_sdown_total{job=~".*driftwatch.*"}) * -1
          + on (cluster, job, redis_group, sentinel, shard, redis_server) group_left () max by (cluster, job, redis_group, sentinel, shard, redis_server) (saas_redis_sentinel_sdown_count{job=~".*driftwatch.*"} offset 2m)
        )
        > last_over_time(instance:saas_redis_sentinel_sdown_count:offset{job=~".*driftwatch.*"}[10m])
      )
      or (
        last_over_time(instance:saas_redis_sentinel_sdown_count:offset{job=~".*driftwatch.*"}[10m])
        and max by (cluster, job, redis_group, sentinel, shard, redis_server, instance) (driftwatch_sentinel_sdown_total{job=~".*driftwatch.*"})
      )
      or (
        max by (cluster, job, redis_group, sentinel, shard, redis_server, instance) (driftwatch_sentinel_sdown_total{job=~".*driftwatch.*"}) * -1
        + on (cluster, job, redis_group, sentinel, shard, redis_server) group_left () max by (cluster, job, redis_group, sentinel, shard, redis_server) (last_over_time(saas_redis_sentinel_sdown_count{job=~".*driftwatch.*"}[10m]))
      )
      or max by (cluster, job, redis_group, sentinel, shard, redis_server, instance) (driftwatch_sentinel_sdown_total{job=~".*driftwatch.*"}) * 0
  - record: saas_redis_sentinel_sdown_count
    expr: |-
      label_replace(
        label_replace(
          max by (cluster, job, redis_group, sentinel, shard, redis_server) (
            (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, instance) (driftwatch_sentinel_sdown_total{job=~".*driftwatch.*"})
              + instance:saas_redis_sentinel_sdown_count:offset{job=~".*driftwatch.*"}
            )
            or (
              max by (cluster, job, redis_group, sentinel, shard, redis_server) (last_over_time(saas_redis_sentinel_sdown_count{job=~".*driftwatch.*"}[10m]))
              and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server, instance) (driftwatch_sentinel_sdown_total{job=~".*driftwatch.*"})
            )
          ),
          "redis_server_host", "$1", "redis_server", "(.*)"
        ),
        "redis_server_alias", "$1", "redis_server", "(.*)"
      )
  - record: instance:saas_redis_sentinel_sdown_cleared_count:offset
    expr: |-
      (
        (
          max by (cluster, job, redis_group, sentinel, shard, redis_server, instance) (driftwatch_sentinel_sdown_cleared_total{job=~".*driftwatch.*"}) * -1
          + on (cluster, job, redis_group, sentinel, shard, redis_server) group_left () max by (cluster, job, redis_group, sentinel, shard, redis_server) (saas_redis_sentinel_sdown_cleared_count{job=~".*driftwatch.*"} offset 2m)
        )
        > last_over_time(instance:saas_redis_sentinel_sdown_cleared_count:offset{job=~".*driftwatch.*"}[10m])
      )
      or (
        last_over_time(instance:saas_redis_sentinel_sdown_cleared_count:offset{job=~".*driftwatch.*"}[10m])
        and max by (cluster, job, redis_group, sentinel, shard, redis_server, instance) (driftwatch_sentinel_sdown_cleared_total{job=~".*driftwatch.*"})
      )
      or (
        max by (cluster, job, redis_group, sentinel, shard, redis_server, instance) (driftwatch_sentinel_sdown_cleared_total{job=~".*driftwatch.*"}) * -1
        + on (cluster, job, redis_group, sentinel, shard, redis_server) group_left () max by (cluster, job, redis_group, sentinel, shard, redis_server) (last_over_time(saas_redis_sentinel_sdown_cleared_count{job=~".*driftwatch.*"}[10m]))
      )
      or max by (cluster, job, redis_group, sentinel, shard, redis_server, instance) (driftwatch_sentinel_sdown_cleared_total{job=~".*driftwatch.*"}) * 0
  - record: saas_redis_sentinel_sdown_cleared_count
    expr: |-
      label_replace(
        label_replace(
          max by (cluster, job, redis_group, sentinel, shard, redis_server) (
            (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, instance) (driftwatch_sentinel_sdown_cleared_total{job=~".*driftwatch.*"})
              + instance:saas_redis_sentinel_sdown_cleared_count:offset{job=~".*driftwatch.*"}
            )
            or (
              max by (cluster, job, redis_group, sentinel, shard, redis_server) (last_over_time(saas_redis_sentinel_sdown_cleared_count{job=~".*driftwatch.*"}[10m]))
              and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server, instance) (driftwatch_sentinel_sdown_cleared_total{job=~".*driftwatch.*"})
            )
          ),
          "redis_server_host", "$1", "redis_server", "(.*)"
        ),
        "redis_server_alias", "$1", "redis_server", "(.*)"
      )
  - record: instance:saas_redis_sentinel_sdown_sentinel_count:offset
    expr: |-
      (
        (
          max by (cluster, job, redis_group, sentinel, shard, instance) (driftwatch_sentinel_peer_sdown_total{job=~".*driftwatch.*"}) * -1
          + on (cluster, job, redis_group, sentinel, shard) group_left () max by (cluster, job, redis_group, sentinel, shard) (saas_redis_sentinel_sdown_sentinel_count{job=~".*driftwatch.*"} offset 2m)
        )
        > last_over_time(instance:saas_redis_sentinel_sdown_sentinel_count:offset{job=~".*driftwatch.*"}[10m])
      )
      or (
        last_over_time(instance:saas_redis_sentinel_sdown_sentinel_count:offset{job=~".*driftwatch.*"}[10m])
        and max by (cluster, job, redis_group, sentinel, shard, instance) (driftwatch_sentinel_peer_sdown_total{job=~".*driftwatch.*"})
      )
      or (
        max by (cluster, job, redis_group, sentinel, shard, instance) (driftwatch_sentinel_peer_sdown_total{job=~".*driftwatch.*"}) * -1
        + on (cluster, job, redis_group, sentinel, shard) group_left () max by (cluster, job, redis_group, sentinel, shard) (last_over_time(saas_redis_sentinel_sdown_sentinel_count{job=~".*driftwatch.*"}[10m]))
      )
      or max by (cluster, job, redis_group, sentinel, shard, instance) (driftwatch_sentinel_peer_sdown_total{job=~".*driftwatch.*"}) * 0
  - record: saas_redis_sentinel_sdown_sentinel_count
    expr: |-
      max by (cluster, job, redis_group, sentinel, shard) (
        (
          max by (cluster, job, redis_group, sentinel, shard, instance) (driftwatch_sentinel_peer_sdown_total{job=~".*driftwatch.*"})
          + instance:saas_redis_sentinel_sdown_sentinel_count:offset{job=~".*driftwatch.*"}
        )
        or (
          max by (cluster, job, redis_group, sentinel, shard) (last_over_time(saas_redis_sentinel_sdown_sentinel_count{job=~".*driftwatch.*"}[10m]))
          and on (cluster, job, redis_group, sentinel, shard) max by (cluster, job, redis_group, sentinel, shard, instance) (driftwatch_sentinel_peer_sdown_total{job=~".*driftwatch.*"})
        )
      )
  - record: instance:saas_redis_sentinel_sdown_cleared_sentinel_count:offset
    expr: |-
      (
        (
          max by (cluster, job, redis_group, sentinel, shard, instance) (driftwatch_sentinel_peer_sdown_cleared_total{job=~".*driftwatch.*"}) * -1
          + on (cluster, job, redis_group, sentinel, shard) group_left () max by (cluster, job, redis_group, sentinel, shard) (saas_redis_sentinel_sdown_cleared_sentinel_count{job=~".*driftwatch.*"} offset 2m)
        )
        > last_over_time(instance:saas_redis_sentinel_sdown_cleared_sentinel_count:offset{job=~".*driftwatch.*"}[10m])
      )
      or (
        last_over_time(instance:saas_redis_sentinel_sdown_cleared_sentinel_count:offset{job=~".*driftwatch.*"}[10m])
        and max by (cluster, job, redis_group, sentinel, shard, instance) (driftwatch_sentinel_peer_sdown_cleared_total{job=~".*driftwatch.*"})
      )
      or (
        max by (cluster, job, redis_group, sentinel, shard, instance) (driftwatch_sentinel_peer_sdown_cleared_total{job=~".*driftwatch.*"}) * -1
        + on (cluster, job, redis_group, sentinel, shard) group_left () max by (cluster, job, redis_group, sentinel, shard) (last_over_time(saas_redis_sentinel_sdown_cleared_sentinel_count{job=~".*driftwatch.*"}[10m]))
      )
      or max by (cluster, job, redis_group, sentinel, shard, instance) (driftwatch_sentinel_peer_sdown_cleared_total{job=~".*driftwatch.*"}) * 0
  - record: saas_redis_sentinel_sdown_cleared_sentinel_count
    expr: |-
      max by (cluster, job, redis_group, sentinel, shard) (
        (
          max by (cluster, job, redis_group, sentinel, shard, instance) (driftwatch_sentinel_peer_sdown_cleared_total{job=~".*driftwatch.*"})
          + instance:saas_redis_sentinel_sdown_cleared_sentinel_count:offset{job=~".*driftwatch.*"}
        )
        or (
          max by (cluster, job, redis_group, sentinel, shard) (last_over_time(saas_redis_sentinel_sdown_cleared_sentinel_count{job=~".*driftwatch.*"}[10m]))
          and on (cluster, job, redis_group, sentinel, shard) max by (cluster, job, redis_group, sentinel, shard, instance) (driftwatch_sentinel_peer_sdown_cleared_total{job=~".*driftwatch.*"})
        )
      )
  - record: instance:saas_twemproxy_slave_rw_using_master:offset
    expr: |-
      (
        (
          max by (cluster, job, proxy, pool, shard, instance) (driftwatch_twemproxy_slave_rw_using_master_seconds_total{job=~".*driftwatch.*"}) * -1
          + on (cluster, job, proxy, pool, shard) group_left () max by (cluster, job, proxy, pool, shard) (saas_twemproxy_slave_rw_using_master{job=~".*driftwatch.*"} offset 2m)
        )
        > last_over_time(instance:saas_twemproxy_slave_rw_using_master:offset{job=~".*driftwatch.*"}[10m])
      )
      or (
        last_over_time(instance:saas_twemproxy_slave_rw_using_master:offset{job=~".*driftwatch.*"}[10m])
        and max by (cluster, job, proxy, pool, shard, instance) (driftwatch_twemproxy_slave_rw_using_master_seconds_total{job=~".*driftwatch.*"})
      )
      or (
        max by (cluster, job, proxy, pool, shard, instance) (driftwatch_twemproxy_slave_rw_using_master_seconds_total{job=~".*driftwatch.*"}) * -1
        + on (cluster, job, proxy, pool, shard) group_left () max by (cluster, job, proxy, pool, shard) (last_over_time(saas_twemproxy_slave_rw_using_master{job=~".*driftwatch.*"}[10m]))
      )
      or max by (cluster, job, proxy, pool, shard, instance) (driftwatch_twemproxy_slave_rw_using_master_seconds_total{job=~".*driftwatch.*"}) * 0
  - record: saas_twemproxy_slave_rw_using_master
    expr: |-
      max by (cluster, job, proxy, pool, shard) (
        (
          max by (cluster, job, proxy, pool, shard, instance) (driftwatch_twemproxy_slave_rw_using_master_seconds_total{job=~".*driftwatch.*"})
          + instance:saas_twemproxy_slave_rw_using_master:offset{job=~".*driftwatch.*"}
        )
        or (
          (
            (
              max by (cluster, job, proxy, pool, shard) (last_over_time(saas_twemproxy_slave_rw_using_master{job=~".*driftwatch.*"}[10m])) + 1
              and on (cluster, job, proxy, pool, shard) driftwatch_twemproxy_slave_rw_using_master{job=~".*driftwatch.*"} > 0
            )
            or max by (cluster, job, proxy, pool, shard) (last_over_time(saas_twemproxy_slave_rw_using_master{job=~".*driftwatch.*"}[10m]))
          )
          and on (cluster, job, proxy, pool, shard) max by (cluster, job, proxy, pool, shard, instance) (driftwatch_twemproxy_slave_rw_using_master_seconds_total{job=~".*driftwatch.*"})
        )
      )
  - record: saas_redis_sentinel_last_ok_ping_reply
    expr: |-
      label_replace(
        label_replace(
          label_replace(
            max by (cluster, job, redis_group, sentinel, shard, redis_server) (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_last_ok_ping_reply_seconds{job=~".*driftwatch.*"}) * 1000
            )
            and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 1,
            "role", "master", "role", "(.*)"
          )
          or label_replace(
            max by (cluster, job, redis_group, sentinel, shard, redis_server) (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_last_ok_ping_reply_seconds{job=~".*driftwatch.*"}) * 1000
            )
            and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 0,
            "role", "slave", "role", "(.*)"
          )
          or on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_last_ok_ping_reply_seconds{job=~".*driftwatch.*"}) * 1000,
          "redis_server_host", "$1", "redis_server", "(.*)"
        ),
        "redis_server_alias", "$1", "redis_server", "(.*)"
      )
  - record: saas_redis_sentinel_role_reported_time
    expr: |-
      label_replace(
        label_replace(
          label_replace(
            max by (cluster, job, redis_group, sentinel, shard, redis_server) (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_role_reported_seconds{job=~".*driftwatch.*"}) * 1000
            )
            and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 1,
            "role", "master", "role", "(.*)"
          )
          or label_replace(
            max by (cluster, job, redis_group, sentinel, shard, redis_server) (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_role_reported_seconds{job=~".*driftwatch.*"}) * 1000
            )
            and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 0,
            "role", "slave", "role", "(.*)"
          )
          or on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_role_reported_seconds{job=~".*driftwatch.*"}) * 1000,
          "redis_server_host", "$1", "redis_server", "(.*)"
        ),
        "redis_server_alias", "$1", "redis_server", "(.*)"
      )
  - record: saas_redis_sentinel_master_link_down_time
    expr: |-
      label_replace(
        label_replace(
          label_replace(
            max by (cluster, job, redis_group, sentinel, shard, redis_server) (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_master_link_down_seconds{job=~".*driftwatch.*"}) * 1000
            )
            and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 1,
            "role", "master", "role", "(.*)"
          )
          or label_replace(
            max by (cluster, job, redis_group, sentinel, shard, redis_server) (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_master_link_down_seconds{job=~".*driftwatch.*"}) * 1000
            )
            and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 0,
            "role", "slave", "role", "(.*)"
          )
          or on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_master_link_down_seconds{job=~".*driftwatch.*"}) * 1000,
          "redis_server_host", "$1", "redis_server", "(.*)"
        ),
        "redis_server_alias", "$1", "redis_server", "(.*)"
      )
  - record: saas_redis_sentinel_link_pending_commands
    expr: |-
      label_replace(
        label_replace(
          label_replace(
            max by (cluster, job, redis_group, sentinel, shard, redis_server) (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_link_pending_commands{job=~".*driftwatch.*"})
            )
            and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 1,
            "role", "master", "role", "(.*)"
          )
          or label_replace(
            max by (cluster, job, redis_group, sentinel, shard, redis_server) (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_link_pending_commands{job=~".*driftwatch.*"})
            )
            and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 0,
            "role", "slave", "role", "(.*)"
          )
          or on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_link_pending_commands{job=~".*driftwatch.*"}),
          "redis_server_host", "$1", "redis_server", "(.*)"
        ),
        "redis_server_alias", "$1", "redis_server", "(.*)"
      )
  - record: saas_redis_sentinel_slave_repl_offset
    expr: |-
      label_replace(
        label_replace(
          label_replace(
            max by (cluster, job, redis_group, sentinel, shard, redis_server) (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_replication_offset_bytes{job=~".*driftwatch.*"})
            )
            and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 1,
            "role", "master", "role", "(.*)"
          )
          or label_replace(
            max by (cluster, job, redis_group, sentinel, shard, redis_server) (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_replication_offset_bytes{job=~".*driftwatch.*"})
            )
            and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 0,
            "role", "slave", "role", "(.*)"
          )
          or on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_replication_offset_bytes{job=~".*driftwatch.*"}),
          "redis_server_host", "$1", "redis_server", "(.*)"
        ),
        "redis_server_alias", "$1", "redis_server", "(.*)"
      )
  - record: saas_redis_sentinel_num_other_sentinels
    expr: |-
      label_replace(
        label_replace(
          label_replace(
            max by (cluster, job, redis_group, sentinel, shard, redis_server) (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_subjectively_down{job=~".*driftwatch.*", role="master"}) * 0
              + on (cluster, job, redis_group, sentinel, shard) group_left () (max by (cluster, job, redis_group, sentinel, shard) (driftwatch_sentinel_known_sentinels{job=~".*driftwatch.*"}) - 1)
            )
            and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 1,
            "role", "master", "role", "(.*)"
          )
          or label_replace(
            max by (cluster, job, redis_group, sentinel, shard, redis_server) (
              max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_subjectively_down{job=~".*driftwatch.*", role="master"}) * 0
              + on (cluster, job, redis_group, sentinel, shard) group_left () (max by (cluster, job, redis_group, sentinel, shard) (driftwatch_sentinel_known_sentinels{job=~".*driftwatch.*"}) - 1)
            )
            and on (cluster, job, redis_group, sentinel, shard, redis_server) max by (cluster, job, redis_group, sentinel, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 0,
            "role", "slave", "role", "(.*)"
          )
          or on (cluster, job, redis_group, sentinel, shard, redis_server) (
            max by (cluster, job, redis_group, sentinel, shard, redis_server, role) (driftwatch_sentinel_subjectively_down{job=~".*driftwatch.*", role="master"}) * 0
            + on (cluster, job, redis_group, sentinel, shard) group_left () (max by (cluster, job, redis_group, sentinel, shard) (driftwatch_sentinel_known_sentinels{job=~".*driftwatch.*"}) - 1)
          ),
          "redis_server_host", "$1", "redis_server", "(.*)"
        ),
        "redis_server_alias", "$1", "redis_server", "(.*)"
      )
  - record: saas_redis_cluster_status_server_info
    expr: |-
      label_replace(
        label_replace(
          label_replace(
            label_replace(
              (
                label_replace(
                  max by (cluster, job, redis_group, shard, redis_server) (
                    max by (cluster, job, redis_group, shard, redis_server, role) (driftwatch_sentinel_server_info{job=~".*driftwatch.*"})
                  )
                  and on (cluster, job, redis_group, shard, redis_server) max by (cluster, job, redis_group, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 1,
                  "role", "master", "role", "(.*)"
                )
                or label_replace(
                  max by (cluster, job, redis_group, shard, redis_server) (
                    max by (cluster, job, redis_group, shard, redis_server, role) (driftwatch_sentinel_server_info{job=~".*driftwatch.*"})
                  )
                  and on (cluster, job, redis_group, shard, redis_server) max by (cluster, job, redis_group, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 0,
                  "role", "slave", "role", "(.*)"
                )
                or on (cluster, job, redis_group, shard, redis_server) max by (cluster, job, redis_group, shard, redis_server, role) (driftwatch_sentinel_server_info{job=~".*driftwatch.*"})
              )
              and on (cluster, job, redis_group, shard, redis_server) driftwatch_sentinel_read_only{job=~".*driftwatch.*"} > 0,
              "read_only", "yes", "role", "(.*)"
            )
            or on (cluster, job, redis_group, shard, redis_server, role) label_replace(
              label_replace(
                max by (cluster, job, redis_group, shard, redis_server) (
                  max by (cluster, job, redis_group, shard, redis_server, role) (driftwatch_sentinel_server_info{job=~".*driftwatch.*"})
                )
                and on (cluster, job, redis_group, shard, redis_server) max by (cluster, job, redis_group, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 1,
                "role", "master", "role", "(.*)"
              )
              or label_replace(
                max by (cluster, job, redis_group, shard, redis_server) (
                  max by (cluster, job, redis_group, shard, redis_server, role) (driftwatch_sentinel_server_info{job=~".*driftwatch.*"})
                )
                and on (cluster, job, redis_group, shard, redis_server) max by (cluster, job, redis_group, shard, redis_server) (driftwatch_sentinel_reports_master{job=~".*driftwatch.*"}) == 0,
                "role", "slave", "role", "(.*)"
              )
              or on (cluster, job, redis_group, shard, redis_server) max by (cluster, job, redis_group, shard, redis_server, role) (driftwatch_sentinel_server_info{job=~".*driftwatch.*"}),
              "read_only", "no", "role", "(.*)"
            ),
            "resource", "$1", "redis_group", "(.*)"
          ),
          "redis_server_host", "$1", "redis_server", "(.*)"
        ),
        "redis_server_alias", "$1", "redis_server", "(.*)"
      )
  - record: saas_redis_cluster_status_ro_slave_count
    expr: |-
      label_replace(
        max by (cluster, job, redis_group, shard) (driftwatch_sentinel_replicas{job=~".*driftwatch.*", kind="read-only"}),
        "resource", "$1", "redis_group", "(.*)"
      )
  - record: saas_redis_cluster_status_rw_slave_count
    expr: |-
      label_replace(
        max by (cluster, job, redis_group, shard) (driftwatch_sentinel_replicas{job=~".*driftwatch.*", kind="writable"}),
        "resource", "$1", "redis_group", "(.*)"
      )
  - record: saas_twemproxyconfig_slave_rw_configured
    expr: |-
      max by (cluster, job, twemproxy_config, shard) (
        driftwatch_twemproxy_slave_rw_using_master{job=~".*driftwatch.*"}
        * on (cluster, job, proxy, instance) group_left (twemproxy_config) max by (cluster, job, proxy, twemproxy_config, instance) (
          label_replace(
            label_replace(label_replace(driftwatch_twemproxy_info{job=~".*driftwatch.*"}, "name", "$1", "proxy", "(.*)"), "name", "$1", "twemproxy_config", "(.+)"),
            "twemproxy_config", "$1", "name", "(.*)"
          )
        )
      ) == bool 0
  - record: boxy_is_slave
    expr: |-
      max by (cluster, job, proxy, shard, slave) (
        label_replace(driftwatch_twemproxy_slave_rw_using_master{job=~".*driftwatch.*"}, "slave", "$1", "redis_server", "(.*)")
      ) == bool 0
    labels: {boxy_role: slave}
  - record: boxy_read_only_slave
    expr: |-
      max by (cluster, job, proxy, shard, slave) (
        label_replace(driftwatch_twemproxy_slave_rw_using_read_only{job=~".*driftwatch.*"}, "slave", "$1", "redis_server", "(.*)")
      )
    labels: {boxy_role: slave}
