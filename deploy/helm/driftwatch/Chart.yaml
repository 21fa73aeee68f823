apiVersion: v2
name: driftwatch
description: Prometheus exporter and alerts for cloud workspaces, Redis Sentinel and twemproxy that have silently drifted
type: application
version: 0.2.0
appVersion: 0.2.0
# For the disruption budget's unhealthyPodEvictionPolicy and the CronJob's timeZone.
kubeVersion: '>=1.27.0-0'
keywords: [prometheus, exporter, devworkspace, gitpod, redis, sentinel, twemproxy]
