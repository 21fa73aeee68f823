# Rendered from the Helm chart by `npm run generate`. Make your changes in an overlay.
apiVersion: v1
kind: ConfigMap
metadata:
  name: driftwatch-dashboard-exporter
  namespace: driftwatch
  labels:
    app.kubernetes.io/component: dashboard
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
    grafana_dashboard: "1"
data:
  driftwatch-exporter.json: |
    {
      "timezone": "browser",
      "editable": false,
      "graphTooltip": 1,
      "fiscalYearStartMonth": 0,
      "schemaVersion": 39,
      "templating": {
        "list": [
          {
            "type": "datasource",
            "name": "datasource",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Data source",
            "query": "prometheus",
            "current": {
              "text": "default",
              "value": "default"
            }
          },
          {
            "type": "query",
            "name": "job",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Job",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(up{job=~\".*driftwatch.*\"}, job)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".+",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "instance",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Instance",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_build_info{job=~\"$job\", job=~\".*driftwatch.*\"}, instance)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".+",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "cluster",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Cluster",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(up{job=~\"$job\", job=~\".*driftwatch.*\"}, cluster)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "constant",
            "name": "runbooks",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "hide": 2,
            "query": "http://localhost:10180/runbooks/"
          }
        ]
      },
      "annotations": {},
      "title": "driftwatch / Exporter",
      "uid": "driftwatch-exporter",
      "description": "driftwatch itself: its instances, its sources and what it costs.",
      "tags": [
        "driftwatch"
      ],
      "time": {
        "from": "now-6h",
        "to": "now"
      },
      "refresh": "1m",
      "links": [
        {
          "title": "driftwatch",
          "type": "dashboards",
          "icon": "",
          "tooltip": "",
          "tags": [
            "driftwatch"
          ],
          "asDropdown": false,
          "targetBlank": false,
          "includeVars": true,
          "keepTime": true
        }
      ],
      "panels": [
        {
          "type": "row",
          "collapsed": false,
          "id": 1,
          "panels": [],
          "title": "Is it all right?",
          "gridPos": {
            "x": 0,
            "y": 0,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "sum(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == bool 0) > 0\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Instances down",
          "description": "driftwatch instances that Prometheus cannot scrape.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 2,
          "gridPos": {
            "x": 0,
            "y": 1,
            "w": 5,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "sum(max by (cluster, job, source, target) (driftwatch_source_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) == bool 0) > 0\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Sources down",
          "description": "Clusters, platforms, sentinels and proxies that no driftwatch instance can read.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 3,
          "gridPos": {
            "x": 5,
            "y": 1,
            "w": 5,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, kind, target) (driftwatch_evaluation_success{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) == bool 0\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Crashed checks",
          "description": "Clusters, groups and proxies whose checks crash in every instance.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 4,
          "gridPos": {
            "x": 10,
            "y": 1,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "sum(driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == bool 0) > 0\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Rejected reloads",
          "description": "Instances that refused their new configuration, and run on the previous one.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 5,
          "gridPos": {
            "x": 14,
            "y": 1,
            "w": 5,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, target, check) (\n      sum by (cluster, job, target, check, instance) (driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"})\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "blue"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Findings without a series",
          "description": "Findings that have no series of their own, because another explains them or they are past maxSeries. Absent at 0.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 6,
          "gridPos": {
            "x": 19,
            "y": 1,
            "w": 5,
            "h": 3
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 7,
          "panels": [],
          "title": "Sources",
          "gridPos": {
            "x": 0,
            "y": 4,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "table",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": [],
              "countRows": false
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              },
              "unit": "string",
              "noValue": "Unknown"
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": ".*"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": " "
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Culprit"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 250
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Severity"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 90
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "value",
                        "options": {
                          "critical": {
                            "color": "red"
                          },
                          "warning": {
                            "color": "orange"
                          },
                          "info": {
                            "color": "blue"
                          }
                        }
                      }
                    ]
                  },
                  {
                    "id": "custom.cellOptions",
                    "value": {
                      "type": "color-text"
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Problem"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 245
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Reason"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 170
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Since"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 125
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Owner"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Runbook"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 90
                  },
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Runbook",
                        "url": "${runbooks:raw}${__value.raw}.md"
                      }
                    ]
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "regex",
                        "options": {
                          "pattern": ".+",
                          "result": {
                            "text": "Runbook"
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Detail"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 80
                  },
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Detail",
                        "url": "/d/driftwatch-${__value.raw}${__url_time_range}&${datasource:queryparam}&${job:queryparam}&${cluster:queryparam}"
                      }
                    ]
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "regex",
                        "options": {
                          "pattern": ".+",
                          "result": {
                            "text": "Detail"
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Cluster"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Job"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 130
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Since"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "dateTimeFromNow"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "min by (cluster, job, culprit, severity, alert, place, runbook, rank, detail) (\nlabel_join(label_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\n(\n(\nmax by (cluster, job, culprit, severity, alert) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\nunless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1,\n\"culprit\", \"$1\", \"job\", \"(.*)\"\n),\n\"alert\", \"DriftwatchMissing\", \"job\", \"(.*)\"\n),\n\"severity\", \"critical\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert) (\nlabel_replace(\nlabel_replace(\nlabel_replace(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 0, \"culprit\", \"$1\", \"instance\", \"(.*)\"),\n\"alert\", \"DriftwatchReplicaDown\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, place) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, source, target) (driftwatch_source_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) == 0,\n\"culprit\", \"$1\", \"target\", \"(.*)\"\n),\n\"place\", \"$1\", \"source\", \"(.*)\"\n),\n\"alert\", \"DriftwatchSourceDown\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, place) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, source, target) (\nincrease(driftwatch_source_failures_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[1h])\n) >= 4,\n\"culprit\", \"$1\", \"target\", \"(.*)\"\n),\n\"place\", \"$1\", \"source\", \"(.*)\"\n),\n\"alert\", \"DriftwatchSourceFlapping\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, place) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, kind, target) (driftwatch_evaluation_success{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) == 0,\n\"culprit\", \"$1\", \"target\", \"(.*)\"\n),\n\"place\", \"$1\", \"kind\", \"(.*)\"\n),\n\"alert\", \"DriftwatchCheckCrashed\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\ndriftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 0,\n\"culprit\", \"$1\", \"instance\", \"(.*)\"\n),\n\"alert\", \"DriftwatchReloadRejected\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n),\n\"runbook\", \"$1\", \"alert\", \"(.*)\"\n),\n\"rank\", \"1\", \"severity\", \"critical\"\n),\n\"rank\", \"2\", \"severity\", \"warning\"\n),\n\"rank\", \"3\", \"severity\", \"info\"\n),\n\"rank\", \"0\", \"alert\", \"WorkspaceOutage\"\n),\n\"detail\", \"workspaces?\", \"alert\", \"WorkspaceOrphaned|WorkspaceBackupFailed|WorkspaceBackupSlow|WorkspaceBackupAtRisk|WorkspacePostStartFailing|WorkspacePostStartHung|WorkspaceStuckTerminating|WorkspaceCleanupBlocked|WorkspaceStuck|WorkspaceStartFailed|WorkspaceBroken|WorkspaceOverdue|WorkspaceVolumeAtRisk|WorkspaceScheduledBackupFailing|WorkspaceStorageOrphaned|WorkspaceOutage\"\n),\n\"detail\", \"nodes?\", \"alert\", \"NodeScaleDownUnprotected|NodeScaleDownPinned\"\n),\n\"detail\", \"sentinel?\", \"alert\", \"SentinelMasterDown|SentinelNoPromotableReplica|SentinelNoQuorum|SentinelsDisagree|SentinelTwoMasters|SentinelMasterIsReplica|SentinelWritesRefused|SentinelMasterRestartedEmpty|SentinelShardFlapping|SentinelTooFewReplicas|SentinelUnexpectedSentinels|SentinelReplicaUnsynced|SentinelReplicaDegraded|SentinelNextFailoverAtRisk|SentinelServerClaimedTwice|SentinelClientsMissMaster|SentinelLoopbackAddress|SentinelShardMissing|SentinelFailover|SentinelFailoverAborted|SentinelGroupUnreachable|DriftwatchLoginFailed|SentinelReplicaDown|SentinelEventsUnheard\"\n),\n\"detail\", \"twemproxy?\", \"alert\", \"TwemproxySlaveRwUsingMaster|TwemproxySlaveRwUsingReadOnly|TwemproxyMastersUsingReplica|TwemproxyBackendDown|TwemproxyUnknownBackend|TwemproxyDegradedReplica|TwemproxyConfigStale|TwemproxyServerEjected|TwemproxyTimeouts|TwemproxyErrors\"\n),\n\"detail\", \"exporter?\", \"alert\", \"DriftwatchSourceDown|DriftwatchSourceFlapping|DriftwatchCheckCrashed|DriftwatchMissing|DriftwatchReplicaDown|DriftwatchReloadRejected|DriftwatchRulesOutdated|DriftwatchFindingsOmitted\"\n),\n\"var_workspace_cluster\", \"var-workspace_cluster=$1&\", \"workspace_cluster\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_platform\", \"var-platform=$1&\", \"platform\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_node\", \"var-node=$1&\", \"node\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_redis_group\", \"var-redis_group=$1&\", \"redis_group\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_shard\", \"var-shard=$1&\", \"shard\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_proxy\", \"var-proxy=$1&\", \"proxy\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_pool\", \"var-pool=$1&\", \"pool\", \"([-a-zA-Z0-9_.:/]+)\"\n), \"detail\", \"\", \"detail\", \"var_workspace_cluster\", \"var_platform\", \"var_node\", \"var_redis_group\", \"var_shard\", \"var_proxy\", \"var_pool\")\n)\nor (\nlabel_replace(label_replace(vector(-1), \"culprit\", \"Unknown: not all was checked\", \"job\", \"(.*)\"), \"rank\", \"0\", \"job\", \"(.*)\")\nunless on () (\n(\n(\nmin(\nmax by (cluster, job) (\ndriftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\nand driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n)\n) > 0\n) * 0\n)\nunless on () (\nmax by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\nunless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n)\n)\n)\nor on () label_replace(vector(-1), \"culprit\", \"None\", \"job\", \"(.*)\")",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "format": "table"
            }
          ],
          "transformations": [
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "Value",
                    "desc": true
                  }
                ]
              }
            },
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "rank"
                  }
                ]
              }
            },
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "rank": true
                },
                "indexByName": {
                  "culprit": 0,
                  "severity": 1,
                  "alert": 2,
                  "reason": 3,
                  "Value": 4,
                  "owner": 5,
                  "runbook": 6,
                  "detail": 7,
                  "place": 8,
                  "cluster": 9,
                  "job": 10
                },
                "renameByName": {
                  "culprit": "Culprit",
                  "severity": "Severity",
                  "alert": "Problem",
                  "reason": "Reason",
                  "Value": "Since",
                  "owner": "Owner",
                  "runbook": "Runbook",
                  "detail": "Detail",
                  "place": "Where",
                  "cluster": "Cluster",
                  "job": "Job"
                }
              }
            }
          ],
          "title": "Trouble with driftwatch",
          "description": "An instance's status page and log give the cause.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 8,
          "gridPos": {
            "x": 0,
            "y": 5,
            "w": 24,
            "h": 7
          }
        },
        {
          "type": "state-timeline",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": false,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "asc"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70
              },
              "unit": "short",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Down",
                      "color": "red",
                      "index": 0
                    },
                    "1": {
                      "text": "Up",
                      "color": "green",
                      "index": 1
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              }
            },
            "overrides": []
          },
          "targets": [
            {
              "expr": "(\n  max by (cluster, job, source, target) (driftwatch_source_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"})\n  and on (cluster, job, source, target) min_over_time(driftwatch_source_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range] @ end()) == 0\n)\nor (\n  max by (cluster, job, source, target) (driftwatch_source_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"})\n  and on () count(max by (cluster, job, source, target) (driftwatch_source_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"})) < 10\n)\nor (\n  max by (cluster, job, source, target) (driftwatch_source_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"})\n  and topk(10, max by (cluster, job, source, target) (driftwatch_source_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) * 0)\n  unless on () (\n    max by (cluster, job, source, target) (driftwatch_source_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"})\n    and on (cluster, job, source, target) min_over_time(driftwatch_source_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range] @ end()) == 0\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{source}} {{target}} {{cluster}} {{job}}"
            }
          ],
          "title": "Sources over time",
          "description": "Whether any instance could read the source. Of ten or more, it shows those that were down in this range, or else any ten.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 9,
          "gridPos": {
            "x": 0,
            "y": 12,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(\n  max by (cluster, job, source, target) (\n    floor(increase(driftwatch_source_failures_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__rate_interval]) + 0.01)\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "topk(10, max by (cluster, job, source, target) (\n  floor(increase(driftwatch_source_failures_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__rate_interval]) + 0.01)\n) > 0)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{source}} {{target}} {{cluster}}"
            }
          ],
          "title": "Failures of sources",
          "description": "Times that the source went down, however briefly.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 10,
          "gridPos": {
            "x": 12,
            "y": 12,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 11,
          "panels": [],
          "title": "Instances",
          "gridPos": {
            "x": 0,
            "y": 20,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "table",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": [],
              "countRows": false
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              },
              "unit": "string",
              "noValue": "Unknown"
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": ".*"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": " "
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Cluster"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Job"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 130
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Started"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "dateTimeFromNow"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "max by (cluster, job, instance, version, node_version) (\n  driftwatch_build_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n  * on (cluster, job, instance) group_left () (max by (cluster, job, instance) (process_start_time_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) * 1000)\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "format": "table"
            }
          ],
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true
                },
                "indexByName": {
                  "instance": 0,
                  "version": 1,
                  "node_version": 2,
                  "Value": 3,
                  "cluster": 4,
                  "job": 5
                },
                "renameByName": {
                  "instance": "Instance",
                  "version": "Version",
                  "node_version": "Node.js",
                  "Value": "Started",
                  "cluster": "Cluster",
                  "job": "Job"
                }
              }
            }
          ],
          "title": "Versions",
          "description": "What each instance runs, and since when.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 12,
          "gridPos": {
            "x": 0,
            "y": 21,
            "w": 24,
            "h": 5
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 0.1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "s",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "topk(10, max by (cluster, job, kind, target) (driftwatch_evaluation_duration_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{kind}} {{target}} {{cluster}}"
            }
          ],
          "title": "Evaluation time",
          "description": "How long the latest evaluation of the target took.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 13,
          "gridPos": {
            "x": 0,
            "y": 26,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 0.1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "s",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "max by (cluster, job, instance) (scrape_duration_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"})",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{instance}} {{cluster}}"
            }
          ],
          "title": "Scrape time",
          "description": "How long Prometheus waits for each scrape.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 14,
          "gridPos": {
            "x": 8,
            "y": 26,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "max by (cluster, job, instance) (scrape_samples_scraped{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"})",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{instance}} {{cluster}}"
            }
          ],
          "title": "Series",
          "description": "The samples in each scrape.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 15,
          "gridPos": {
            "x": 16,
            "y": 26,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 0.1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "short",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "max by (cluster, job, instance) (\n  rate(process_cpu_seconds_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__rate_interval])\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all: {{instance}} {{cluster}}"
            },
            {
              "expr": "max by (cluster, job, instance) (\n  rate(driftwatch_evaluation_seconds_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__rate_interval])\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "checks: {{instance}} {{cluster}}"
            }
          ],
          "title": "CPU",
          "description": "Cores used, and the part of the time that goes on checks.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 16,
          "gridPos": {
            "x": 0,
            "y": 34,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1024,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "bytes",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "max by (cluster, job, instance) (process_resident_memory_bytes{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"})",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "resident: {{instance}} {{cluster}}"
            },
            {
              "expr": "max by (cluster, job, instance) (nodejs_heap_size_used_bytes{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"})",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "heap: {{instance}} {{cluster}}"
            }
          ],
          "title": "Memory",
          "description": "Resident memory, and the JavaScript heap within it.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 17,
          "gridPos": {
            "x": 8,
            "y": 34,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "max by (cluster, job, instance) (process_open_fds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"})",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{instance}} {{cluster}}"
            }
          ],
          "title": "Open files",
          "description": "Open files and sockets. Linux only.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 18,
          "gridPos": {
            "x": 16,
            "y": 34,
            "w": 8,
            "h": 8
          }
        }
      ]
    }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: driftwatch-dashboard-nodes
  namespace: driftwatch
  labels:
    app.kubernetes.io/component: dashboard
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
    grafana_dashboard: "1"
data:
  driftwatch-nodes.json: |
    {
      "timezone": "browser",
      "editable": false,
      "graphTooltip": 1,
      "fiscalYearStartMonth": 0,
      "schemaVersion": 39,
      "templating": {
        "list": [
          {
            "type": "datasource",
            "name": "datasource",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Data source",
            "query": "prometheus",
            "current": {
              "text": "default",
              "value": "default"
            }
          },
          {
            "type": "query",
            "name": "job",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Job",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(up{job=~\".*driftwatch.*\"}, job)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".+",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "instance",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Instance",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_build_info{job=~\"$job\", job=~\".*driftwatch.*\"}, instance)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".+",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "cluster",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Cluster",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(up{job=~\"$job\", job=~\".*driftwatch.*\"}, cluster)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "workspace_cluster",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Workspace cluster",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_workspace_series_omitted{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}, workspace_cluster)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "node",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Node",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_node_scale_down_disabled{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\"}, node)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "constant",
            "name": "runbooks",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "hide": 2,
            "query": "http://localhost:10180/runbooks/"
          }
        ]
      },
      "annotations": {},
      "title": "driftwatch / Nodes",
      "uid": "driftwatch-nodes",
      "description": "Whether the nodes that hold workspaces, and only those, are kept from the autoscaler.",
      "tags": [
        "driftwatch"
      ],
      "time": {
        "from": "now-6h",
        "to": "now"
      },
      "refresh": "1m",
      "links": [
        {
          "title": "driftwatch",
          "type": "dashboards",
          "icon": "",
          "tooltip": "",
          "tags": [
            "driftwatch"
          ],
          "asDropdown": false,
          "targetBlank": false,
          "includeVars": true,
          "keepTime": true
        }
      ],
      "panels": [
        {
          "type": "row",
          "collapsed": false,
          "id": 1,
          "panels": [],
          "title": "Is it all right?",
          "gridPos": {
            "x": 0,
            "y": 0,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, workspace_cluster) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, node, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", reason=~\"unprotected\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", reason=~\"unprotected\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", reason=~\"unprotected\", target=~\"$workspace_cluster\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", reason=~\"unprotected\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Unprotected nodes",
          "description": "A node with workspaces may be scaled down.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 2,
          "gridPos": {
            "x": 0,
            "y": 1,
            "w": 12,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, workspace_cluster) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, node, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", reason=~\"pinned\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", reason=~\"pinned\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", reason=~\"pinned\", target=~\"$workspace_cluster\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", reason=~\"pinned\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Pinned nodes",
          "description": "A node with no workspace may not be scaled down.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 3,
          "gridPos": {
            "x": 12,
            "y": 1,
            "w": 12,
            "h": 3
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 4,
          "panels": [],
          "title": "Findings",
          "gridPos": {
            "x": 0,
            "y": 4,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "table",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": [],
              "countRows": false
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              },
              "unit": "string",
              "noValue": "Unknown"
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": ".*"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": " "
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Culprit"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 250
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Severity"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 90
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "value",
                        "options": {
                          "critical": {
                            "color": "red"
                          },
                          "warning": {
                            "color": "orange"
                          },
                          "info": {
                            "color": "blue"
                          }
                        }
                      }
                    ]
                  },
                  {
                    "id": "custom.cellOptions",
                    "value": {
                      "type": "color-text"
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Problem"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 245
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Reason"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 170
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Since"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 125
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Owner"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Runbook"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 90
                  },
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Runbook",
                        "url": "${runbooks:raw}${__value.raw}.md"
                      }
                    ]
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "regex",
                        "options": {
                          "pattern": ".+",
                          "result": {
                            "text": "Runbook"
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Detail"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 80
                  },
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Detail",
                        "url": "/d/driftwatch-${__value.raw}${__url_time_range}&${datasource:queryparam}&${job:queryparam}&${cluster:queryparam}"
                      }
                    ]
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "regex",
                        "options": {
                          "pattern": ".+",
                          "result": {
                            "text": "Detail"
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Cluster"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Job"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 130
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Since"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "dateTimeFromNow"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "min by (cluster, job, culprit, severity, alert, reason, place, owner, runbook, rank, detail) (\n  label_join(label_replace(\n    label_replace(\n      label_replace(\n        label_replace(\n          label_replace(\n            label_replace(\n              label_replace(\n                label_replace(\n                  label_replace(\n                    label_replace(\n                      label_replace(\n                        label_replace(\n                          label_replace(\n                            label_replace(\n                              label_replace(\n                                label_replace(\n                                  label_replace(\n                                    (\n                                      min by (cluster, job, culprit, severity, alert, reason, place, owner, workspace_cluster, platform, node, redis_group, shard, proxy, pool) (\n                                        driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n                                      ) * 1000\n                                    )\n                                    or (\n                                      (\n                                        label_replace(\n                                          max by (cluster, job, reason, place) (\n                                            label_replace(\n                                              label_replace(\n                                                driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"},\n                                                \"reason\", \"$1\", \"check\", \"(.*)\"\n                                              ),\n                                              \"place\", \"$1\", \"target\", \"(.*)\"\n                                            )\n                                          ),\n                                          \"culprit\", \"More: see the status page\", \"job\", \"(.*)\"\n                                        ) * 0\n                                      ) + -1\n                                    ),\n                                    \"runbook\", \"$1\", \"alert\", \"(.*)\"\n                                  ),\n                                  \"rank\", \"1\", \"severity\", \"critical\"\n                                ),\n                                \"rank\", \"2\", \"severity\", \"warning\"\n                              ),\n                              \"rank\", \"3\", \"severity\", \"info\"\n                            ),\n                            \"rank\", \"0\", \"alert\", \"WorkspaceOutage\"\n                          ),\n                          \"detail\", \"workspaces?\", \"alert\", \"WorkspaceOrphaned|WorkspaceBackupFailed|WorkspaceBackupSlow|WorkspaceBackupAtRisk|WorkspacePostStartFailing|WorkspacePostStartHung|WorkspaceStuckTerminating|WorkspaceCleanupBlocked|WorkspaceStuck|WorkspaceStartFailed|WorkspaceBroken|WorkspaceOverdue|WorkspaceVolumeAtRisk|WorkspaceScheduledBackupFailing|WorkspaceStorageOrphaned|WorkspaceOutage\"\n                        ),\n                        \"detail\", \"nodes?\", \"alert\", \"NodeScaleDownUnprotected|NodeScaleDownPinned\"\n                      ),\n                      \"detail\", \"sentinel?\", \"alert\", \"SentinelMasterDown|SentinelNoPromotableReplica|SentinelNoQuorum|SentinelsDisagree|SentinelTwoMasters|SentinelMasterIsReplica|SentinelWritesRefused|SentinelMasterRestartedEmpty|SentinelShardFlapping|SentinelTooFewReplicas|SentinelUnexpectedSentinels|SentinelReplicaUnsynced|SentinelReplicaDegraded|SentinelNextFailoverAtRisk|SentinelServerClaimedTwice|SentinelClientsMissMaster|SentinelLoopbackAddress|SentinelShardMissing|SentinelFailover|SentinelFailoverAborted|SentinelGroupUnreachable|DriftwatchLoginFailed|SentinelReplicaDown|SentinelEventsUnheard\"\n                    ),\n                    \"detail\", \"twemproxy?\", \"alert\", \"TwemproxySlaveRwUsingMaster|TwemproxySlaveRwUsingReadOnly|TwemproxyMastersUsingReplica|TwemproxyBackendDown|TwemproxyUnknownBackend|TwemproxyDegradedReplica|TwemproxyConfigStale|TwemproxyServerEjected|TwemproxyTimeouts|TwemproxyErrors\"\n                  ),\n                  \"detail\", \"exporter?\", \"alert\", \"DriftwatchSourceDown|DriftwatchSourceFlapping|DriftwatchCheckCrashed|DriftwatchMissing|DriftwatchReplicaDown|DriftwatchReloadRejected|DriftwatchRulesOutdated|DriftwatchFindingsOmitted\"\n                ),\n                \"var_workspace_cluster\", \"var-workspace_cluster=$1&\", \"workspace_cluster\", \"([-a-zA-Z0-9_.:/]+)\"\n              ),\n              \"var_platform\", \"var-platform=$1&\", \"platform\", \"([-a-zA-Z0-9_.:/]+)\"\n            ),\n            \"var_node\", \"var-node=$1&\", \"node\", \"([-a-zA-Z0-9_.:/]+)\"\n          ),\n          \"var_redis_group\", \"var-redis_group=$1&\", \"redis_group\", \"([-a-zA-Z0-9_.:/]+)\"\n        ),\n        \"var_shard\", \"var-shard=$1&\", \"shard\", \"([-a-zA-Z0-9_.:/]+)\"\n      ),\n      \"var_proxy\", \"var-proxy=$1&\", \"proxy\", \"([-a-zA-Z0-9_.:/]+)\"\n    ),\n    \"var_pool\", \"var-pool=$1&\", \"pool\", \"([-a-zA-Z0-9_.:/]+)\"\n  ), \"detail\", \"\", \"detail\", \"var_workspace_cluster\", \"var_platform\", \"var_node\", \"var_redis_group\", \"var_shard\", \"var_proxy\", \"var_pool\")\n)\nor (\n  label_replace(label_replace(vector(-1), \"culprit\", \"Unknown: not all was checked\", \"job\", \"(.*)\"), \"rank\", \"0\", \"job\", \"(.*)\")\n  unless on () (\n    (\n      (\n        min(\n          max by (cluster, job) (\n            driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n            and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          )\n        ) > 0\n      ) * 0\n    )\n    unless on () (\n      max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n      unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n    )\n    unless on () (\n      driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", target=~\"$workspace_cluster\"}\n      unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", target=~\"$workspace_cluster\"}\n    )\n  )\n)\nor on () label_replace(vector(-1), \"culprit\", \"None\", \"job\", \"(.*)\")",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "format": "table"
            }
          ],
          "transformations": [
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "Value",
                    "desc": true
                  }
                ]
              }
            },
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "rank"
                  }
                ]
              }
            },
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "rank": true
                },
                "indexByName": {
                  "culprit": 0,
                  "severity": 1,
                  "alert": 2,
                  "reason": 3,
                  "Value": 4,
                  "owner": 5,
                  "runbook": 6,
                  "detail": 7,
                  "place": 8,
                  "cluster": 9,
                  "job": 10
                },
                "renameByName": {
                  "culprit": "Culprit",
                  "severity": "Severity",
                  "alert": "Problem",
                  "reason": "Reason",
                  "Value": "Since",
                  "owner": "Owner",
                  "runbook": "Runbook",
                  "detail": "Detail",
                  "place": "Where",
                  "cluster": "Cluster",
                  "job": "Job"
                }
              }
            }
          ],
          "title": "Nodes in trouble",
          "description": "Unknown where nodes are not watched.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 5,
          "gridPos": {
            "x": 0,
            "y": 5,
            "w": 24,
            "h": 7
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 6,
          "panels": [],
          "title": "Over time",
          "gridPos": {
            "x": 0,
            "y": 12,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "state-timeline",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": false,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "asc"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70
              },
              "unit": "short",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Empty",
                      "color": "blue",
                      "index": 0
                    },
                    "1": {
                      "text": "Empty, scale-down disabled",
                      "color": "orange",
                      "index": 1
                    },
                    "2": {
                      "text": "Unprotected",
                      "color": "red",
                      "index": 2
                    },
                    "3": {
                      "text": "Protected",
                      "color": "green",
                      "index": 3
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              }
            },
            "overrides": []
          },
          "targets": [
            {
              "expr": "(\n  (\n    (\n      (\n        max by (cluster, job, workspace_cluster, node) (\n          driftwatch_node_workspaces{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n        ) > bool 0\n      ) * 2\n    )\n    + max by (cluster, job, workspace_cluster, node) (\n      driftwatch_node_scale_down_disabled{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n    )\n  )\n  and on (cluster, job, workspace_cluster, node) max_over_time(driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}[$__range] @ end())\n)\nor (\n  (\n    (\n      (\n        max by (cluster, job, workspace_cluster, node) (\n          driftwatch_node_workspaces{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n        ) > bool 0\n      ) * 2\n    )\n    + max by (cluster, job, workspace_cluster, node) (\n      driftwatch_node_scale_down_disabled{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n    )\n  )\n  and on () (\n    count(\n      (\n        (\n          max by (cluster, job, workspace_cluster, node) (\n            driftwatch_node_workspaces{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n          ) > bool 0\n        ) * 2\n      )\n      + max by (cluster, job, workspace_cluster, node) (\n        driftwatch_node_scale_down_disabled{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n      )\n    ) < 10\n  )\n)\nor (\n  (\n    (\n      (\n        max by (cluster, job, workspace_cluster, node) (\n          driftwatch_node_workspaces{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n        ) > bool 0\n      ) * 2\n    )\n    + max by (cluster, job, workspace_cluster, node) (\n      driftwatch_node_scale_down_disabled{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n    )\n  )\n  and topk(10, (\n    (\n      (\n        max by (cluster, job, workspace_cluster, node) (\n          driftwatch_node_workspaces{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n        ) > bool 0\n      ) * 2\n    )\n    + max by (cluster, job, workspace_cluster, node) (\n      driftwatch_node_scale_down_disabled{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n    )\n  ) * 0)\n  unless on () (\n    (\n      (\n        (\n          max by (cluster, job, workspace_cluster, node) (\n            driftwatch_node_workspaces{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n          ) > bool 0\n        ) * 2\n      )\n      + max by (cluster, job, workspace_cluster, node) (\n        driftwatch_node_scale_down_disabled{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n      )\n    )\n    and on (cluster, job, workspace_cluster, node) max_over_time(driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}[$__range] @ end())\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{workspace_cluster}} {{node}} {{cluster}}"
            }
          ],
          "title": "Each node over time",
          "description": "The annotation beside the workspaces, before any grace period or pinnedNodeSelector applies. Of ten or more nodes, it shows those with a finding in this range, or else any ten.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 7,
          "gridPos": {
            "x": 0,
            "y": 13,
            "w": 24,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(\n  sum by (check, reason) (\n    max by (cluster, job, check, reason, target, severity, workspace_cluster) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, node, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n      )\n    )\n  )\n  or (\n    max by (check, reason) (\n      driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", target=~\"$workspace_cluster\"}\n    ) * 0\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "topk(10, (\n  sum by (check, reason) (\n    max by (cluster, job, check, reason, target, severity, workspace_cluster) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, node, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n      )\n    )\n  )\n  or (\n    max by (check, reason) (\n      driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", target=~\"$workspace_cluster\"}\n    ) * 0\n  )\n) > 0)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{check}} {{reason}}"
            }
          ],
          "title": "Findings by reason",
          "description": "A gap in \"all\" is a time when nothing could be checked.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 8,
          "gridPos": {
            "x": 0,
            "y": 21,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "count(\n  max by (cluster, job, workspace_cluster, node) (\n    driftwatch_node_scale_down_disabled{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "sum(\n  max by (cluster, job, workspace_cluster, node) (\n    driftwatch_node_scale_down_disabled{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "protected"
            },
            {
              "expr": "sum(\n  max by (cluster, job, workspace_cluster, node) (\n    driftwatch_node_workspaces{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n  ) > bool 0\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "C",
              "range": true,
              "instant": false,
              "legendFormat": "with workspaces"
            }
          ],
          "title": "Nodes",
          "description": "Where protectNodes is on, the protected nodes should be those with workspaces.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 9,
          "gridPos": {
            "x": 8,
            "y": 21,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "max(\n  max by (cluster, job, workspace_cluster, node) (\n    driftwatch_node_workspaces{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "most"
            },
            {
              "expr": "round(\n  avg(\n    max by (cluster, job, workspace_cluster, node) (\n      driftwatch_node_workspaces{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", node=~\"$node\"}\n    )\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "average"
            }
          ],
          "title": "Workspaces per node",
          "description": "Workspaces on the node, of the platforms that have protectNodes.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 10,
          "gridPos": {
            "x": 16,
            "y": 21,
            "w": 8,
            "h": 8
          }
        }
      ]
    }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: driftwatch-dashboard-overview
  namespace: driftwatch
  labels:
    app.kubernetes.io/component: dashboard
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
    grafana_dashboard: "1"
data:
  driftwatch-overview.json: |
    {
      "timezone": "browser",
      "editable": false,
      "graphTooltip": 1,
      "fiscalYearStartMonth": 0,
      "schemaVersion": 39,
      "templating": {
        "list": [
          {
            "type": "datasource",
            "name": "datasource",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Data source",
            "query": "prometheus",
            "current": {
              "text": "default",
              "value": "default"
            }
          },
          {
            "type": "query",
            "name": "job",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Job",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(up{job=~\".*driftwatch.*\"}, job)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".+",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "instance",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Instance",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_build_info{job=~\"$job\", job=~\".*driftwatch.*\"}, instance)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".+",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "cluster",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Cluster",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(up{job=~\"$job\", job=~\".*driftwatch.*\"}, cluster)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "constant",
            "name": "runbooks",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "hide": 2,
            "query": "http://localhost:10180/runbooks/"
          }
        ]
      },
      "annotations": {
        "list": [
          {
            "name": "Failover",
            "enable": true,
            "hide": false,
            "iconColor": "orange",
            "builtIn": 0,
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "expr": "min by (cluster, job, redis_group, shard, from, to) (\n  driftwatch_sentinel_last_failover_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n  * on (cluster, job, redis_group, shard, instance) group_left () (\n    max by (cluster, job, redis_group, shard, instance) (\n      driftwatch_sentinel_last_failover_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n    ) * 1000\n  )\n)",
            "titleFormat": "Failover",
            "textFormat": "{{redis_group}} {{shard}} from {{from}} to {{to}}",
            "useValueForTime": true
          }
        ]
      },
      "title": "driftwatch / Overview",
      "uid": "driftwatch-overview",
      "description": "What is wrong now. Each number at the top links to its dashboard.",
      "tags": [
        "driftwatch"
      ],
      "time": {
        "from": "now-6h",
        "to": "now"
      },
      "refresh": "1m",
      "links": [
        {
          "title": "driftwatch",
          "type": "dashboards",
          "icon": "",
          "tooltip": "",
          "tags": [
            "driftwatch"
          ],
          "asDropdown": false,
          "targetBlank": false,
          "includeVars": true,
          "keepTime": true
        }
      ],
      "panels": [
        {
          "type": "row",
          "collapsed": false,
          "id": 1,
          "panels": [],
          "title": "Is it all right?",
          "gridPos": {
            "x": 0,
            "y": 0,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  (\n    sum(\n      max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n        sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n          group by (cluster, job, check, reason, target, severity, workspace_cluster, cause, platform, workspace_namespace, workspace_id, node, workspace_pod, expected_node, persistentvolumeclaim, persistentvolume, instance) (\n            driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\"}\n          )\n          or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\"}\n        )\n      )\n    ) > 0\n  )\n  * on () group_left (severity) (\n    group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", severity=\"critical\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", severity=\"critical\"}\n    )\n    or on () group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", severity=\"warning\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", severity=\"warning\"}\n    )\n    or on () group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", severity=\"info\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", severity=\"info\"}\n    )\n  )\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": "{{severity}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              },
              "links": [
                {
                  "title": "Details",
                  "type": "link",
                  "icon": "",
                  "tooltip": "",
                  "tags": [],
                  "asDropdown": false,
                  "targetBlank": false,
                  "includeVars": false,
                  "keepTime": false,
                  "url": "/d/driftwatch-workspaces?${__url_time_range}&${__all_variables}"
                }
              ]
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "warning"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "orange"
                        }
                      ]
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "info"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "blue"
                        }
                      ]
                    }
                  }
                ]
              }
            ]
          },
          "title": "Workspace findings",
          "description": "Workspaces that are orphaned, stuck or broken, or whose work is at risk.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 2,
          "gridPos": {
            "x": 0,
            "y": 1,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  (\n    sum(\n      max by (cluster, job, check, reason, target, severity, workspace_cluster) (\n        sum by (cluster, job, check, reason, target, severity, workspace_cluster, instance) (\n          group by (cluster, job, check, reason, target, severity, workspace_cluster, node, instance) (\n            driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\"}\n          )\n          or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\"}\n        )\n      )\n    ) > 0\n  )\n  * on () group_left (severity) (\n    group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", severity=\"critical\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", severity=\"critical\"}\n    )\n    or on () group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", severity=\"warning\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\", severity=\"warning\"}\n    )\n  )\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"node-scale-down\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": "{{severity}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              },
              "links": [
                {
                  "title": "Details",
                  "type": "link",
                  "icon": "",
                  "tooltip": "",
                  "tags": [],
                  "asDropdown": false,
                  "targetBlank": false,
                  "includeVars": false,
                  "keepTime": false,
                  "url": "/d/driftwatch-nodes?${__url_time_range}&${__all_variables}"
                }
              ]
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "warning"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "orange"
                        }
                      ]
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "info"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "blue"
                        }
                      ]
                    }
                  }
                ]
              }
            ]
          },
          "title": "Node findings",
          "description": "Nodes that are unprotected or pinned. Unknown where nodes are not watched.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 3,
          "gridPos": {
            "x": 4,
            "y": 1,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  (\n    sum(\n      max by (cluster, job, check, reason, target, severity, redis_group, shard) (\n        sum by (cluster, job, check, reason, target, severity, redis_group, shard, instance) (\n          group by (cluster, job, check, reason, target, severity, redis_group, shard, redis_server, sentinel, instance) (\n            driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\"}\n          )\n          or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\"}\n        )\n      )\n    ) > 0\n  )\n  * on () group_left (severity) (\n    group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", severity=\"critical\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", severity=\"critical\"}\n    )\n    or on () group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", severity=\"warning\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", severity=\"warning\"}\n    )\n  )\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": "{{severity}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              },
              "links": [
                {
                  "title": "Details",
                  "type": "link",
                  "icon": "",
                  "tooltip": "",
                  "tags": [],
                  "asDropdown": false,
                  "targetBlank": false,
                  "includeVars": false,
                  "keepTime": false,
                  "url": "/d/driftwatch-sentinel?${__url_time_range}&${__all_variables}"
                }
              ]
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "warning"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "orange"
                        }
                      ]
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "info"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "blue"
                        }
                      ]
                    }
                  }
                ]
              }
            ]
          },
          "title": "Shard findings",
          "description": "Redis shards that do not work or could not fail over, and replicas that are of no use.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 4,
          "gridPos": {
            "x": 8,
            "y": 1,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    (\n      resets(\n        (\n          max by (cluster, job, redis_group, shard) (driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) * -1\n        )[$__range:30s]\n      ) > 0\n    )\n    or (\n      max by (cluster, job, redis_group, shard) (\n        last_over_time(driftwatch_sentinel_last_failover_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range])\n        unless (\n          last_over_time(driftwatch_sentinel_last_failover_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range])\n          == driftwatch_sentinel_last_failover_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} offset $__range\n        )\n      ) > bool 0\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () max by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) == 0\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              },
              "links": [
                {
                  "title": "Details",
                  "type": "link",
                  "icon": "",
                  "tooltip": "",
                  "tags": [],
                  "asDropdown": false,
                  "targetBlank": false,
                  "includeVars": false,
                  "keepTime": false,
                  "url": "/d/driftwatch-sentinel?${__url_time_range}&${__all_variables}"
                }
              ]
            },
            "overrides": []
          },
          "title": "Failovers in this range",
          "description": "Planned ones count too. Two of one shard within 30 seconds may count as one.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 5,
          "gridPos": {
            "x": 12,
            "y": 1,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  (\n    sum(\n      max by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server) (\n        sum by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n          group by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n            driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\"}\n          )\n          or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\"}\n        )\n      )\n    ) > 0\n  )\n  * on () group_left (severity) (\n    group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", severity=\"critical\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", severity=\"critical\"}\n    )\n    or on () group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", severity=\"warning\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", severity=\"warning\"}\n    )\n  )\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": "{{severity}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              },
              "links": [
                {
                  "title": "Details",
                  "type": "link",
                  "icon": "",
                  "tooltip": "",
                  "tags": [],
                  "asDropdown": false,
                  "targetBlank": false,
                  "includeVars": false,
                  "keepTime": false,
                  "url": "/d/driftwatch-twemproxy?${__url_time_range}&${__all_variables}"
                }
              ]
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "warning"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "orange"
                        }
                      ]
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "info"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "blue"
                        }
                      ]
                    }
                  }
                ]
              }
            ]
          },
          "title": "Proxy findings",
          "description": "twemproxy pools that point at the wrong server, or whose requests fail.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 6,
          "gridPos": {
            "x": 16,
            "y": 1,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "sum(max by (cluster, job, source, target) (driftwatch_source_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) == bool 0) > 0\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              },
              "links": [
                {
                  "title": "Details",
                  "type": "link",
                  "icon": "",
                  "tooltip": "",
                  "tags": [],
                  "asDropdown": false,
                  "targetBlank": false,
                  "includeVars": false,
                  "keepTime": false,
                  "url": "/d/driftwatch-exporter?${__url_time_range}&${__all_variables}"
                }
              ]
            },
            "overrides": []
          },
          "title": "Sources down",
          "description": "Clusters, platforms, sentinels and proxies that no driftwatch instance can read.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 7,
          "gridPos": {
            "x": 20,
            "y": 1,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 8,
          "panels": [],
          "title": "What is wrong now",
          "gridPos": {
            "x": 0,
            "y": 4,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "table",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": [],
              "countRows": false
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              },
              "unit": "string",
              "noValue": "Unknown"
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": ".*"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": " "
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Culprit"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 250
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Severity"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 90
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "value",
                        "options": {
                          "critical": {
                            "color": "red"
                          },
                          "warning": {
                            "color": "orange"
                          },
                          "info": {
                            "color": "blue"
                          }
                        }
                      }
                    ]
                  },
                  {
                    "id": "custom.cellOptions",
                    "value": {
                      "type": "color-text"
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Problem"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 245
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Reason"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 170
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Since"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 125
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Owner"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Runbook"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 90
                  },
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Runbook",
                        "url": "${runbooks:raw}${__value.raw}.md"
                      }
                    ]
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "regex",
                        "options": {
                          "pattern": ".+",
                          "result": {
                            "text": "Runbook"
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Detail"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 80
                  },
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Detail",
                        "url": "/d/driftwatch-${__value.raw}${__url_time_range}&${datasource:queryparam}&${job:queryparam}&${cluster:queryparam}"
                      }
                    ]
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "regex",
                        "options": {
                          "pattern": ".+",
                          "result": {
                            "text": "Detail"
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Cluster"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Job"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 130
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Since"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "dateTimeFromNow"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "min by (cluster, job, culprit, severity, alert, reason, place, owner, runbook, rank, detail) (\nlabel_join(label_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\n(\nmin by (cluster, job, culprit, severity, alert, reason, place, owner, workspace_cluster, platform, node, redis_group, shard, proxy, pool) (\ndriftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage|workspace-outage|node-scale-down|shard-at-risk|replica-degraded|next-failover|shard-access|proxy-misrouted|proxy-failing\"}\n) * 1000\n)\nor (\n(\nlabel_replace(\nmax by (cluster, job, reason, place) (\nlabel_replace(\nlabel_replace(\ndriftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage|workspace-outage|node-scale-down|shard-at-risk|replica-degraded|next-failover|shard-access|proxy-misrouted|proxy-failing\"},\n\"reason\", \"$1\", \"check\", \"(.*)\"\n),\n\"place\", \"$1\", \"target\", \"(.*)\"\n)\n),\n\"culprit\", \"More: see the status page\", \"job\", \"(.*)\"\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, redis_group) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) == 0\nunless on (cluster, job, redis_group) driftwatch_sentinel_login_failed_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} > 0,\n\"culprit\", \"$1\", \"redis_group\", \"(.*)\"\n),\n\"alert\", \"SentinelGroupUnreachable\", \"job\", \"(.*)\"\n),\n\"severity\", \"critical\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, redis_group) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, redis_group) (driftwatch_sentinel_reachable_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) == 0\nand on (cluster, job, redis_group) driftwatch_sentinel_login_failed_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} > 0,\n\"culprit\", \"$1\", \"redis_group\", \"(.*)\"\n),\n\"alert\", \"DriftwatchLoginFailed\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\nmax by (cluster, job, culprit, severity, alert, place, redis_group, shard) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, redis_group, shard) (\ndriftwatch_sentinel_last_failover_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n)\n> time() - 600,\n\"culprit\", \"$1\", \"shard\", \"(.*)\"\n),\n\"place\", \"$1\", \"redis_group\", \"(.*)\"\n),\n\"alert\", \"SentinelFailover\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 1000\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, reason, place, redis_group, shard) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nincrease(driftwatch_sentinel_failover_aborts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[10m]) > 0,\n\"culprit\", \"$1\", \"shard\", \"(.*)\"\n),\n\"place\", \"$1\", \"redis_group\", \"(.*)\"\n),\n\"alert\", \"SentinelFailoverAborted\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, place, redis_group, shard) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, redis_group, shard, redis_server) (\ndriftwatch_sentinel_server_state_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", state=~\"down|refusing\"}\nand on (cluster, job, redis_group, shard, redis_server, instance) driftwatch_sentinel_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", role=\"slave\"}\n),\n\"culprit\", \"$1\", \"shard\", \"(.*)\"\n),\n\"place\", \"$1\", \"redis_server\", \"(.*)\"\n),\n\"alert\", \"SentinelReplicaDown\", \"job\", \"(.*)\"\n),\n\"severity\", \"info\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, place, redis_group) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, redis_group, sentinel) (\ndriftwatch_sentinel_subscribed{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\nand driftwatch_sentinel_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n) == 0,\n\"culprit\", \"$1\", \"sentinel\", \"(.*)\"\n),\n\"place\", \"$1\", \"redis_group\", \"(.*)\"\n),\n\"alert\", \"SentinelEventsUnheard\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\nunless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1,\n\"culprit\", \"$1\", \"job\", \"(.*)\"\n),\n\"alert\", \"DriftwatchMissing\", \"job\", \"(.*)\"\n),\n\"severity\", \"critical\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert) (\nlabel_replace(\nlabel_replace(\nlabel_replace(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 0, \"culprit\", \"$1\", \"instance\", \"(.*)\"),\n\"alert\", \"DriftwatchReplicaDown\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, place) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, source, target) (driftwatch_source_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) == 0,\n\"culprit\", \"$1\", \"target\", \"(.*)\"\n),\n\"place\", \"$1\", \"source\", \"(.*)\"\n),\n\"alert\", \"DriftwatchSourceDown\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, place) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, source, target) (\nincrease(driftwatch_source_failures_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[1h])\n) >= 4,\n\"culprit\", \"$1\", \"target\", \"(.*)\"\n),\n\"place\", \"$1\", \"source\", \"(.*)\"\n),\n\"alert\", \"DriftwatchSourceFlapping\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, place) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, kind, target) (driftwatch_evaluation_success{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) == 0,\n\"culprit\", \"$1\", \"target\", \"(.*)\"\n),\n\"place\", \"$1\", \"kind\", \"(.*)\"\n),\n\"alert\", \"DriftwatchCheckCrashed\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\ndriftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 0,\n\"culprit\", \"$1\", \"instance\", \"(.*)\"\n),\n\"alert\", \"DriftwatchReloadRejected\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n),\n\"runbook\", \"$1\", \"alert\", \"(.*)\"\n),\n\"rank\", \"1\", \"severity\", \"critical\"\n),\n\"rank\", \"2\", \"severity\", \"warning\"\n),\n\"rank\", \"3\", \"severity\", \"info\"\n),\n\"rank\", \"0\", \"alert\", \"WorkspaceOutage\"\n),\n\"detail\", \"workspaces?\", \"alert\", \"WorkspaceOrphaned|WorkspaceBackupFailed|WorkspaceBackupSlow|WorkspaceBackupAtRisk|WorkspacePostStartFailing|WorkspacePostStartHung|WorkspaceStuckTerminating|WorkspaceCleanupBlocked|WorkspaceStuck|WorkspaceStartFailed|WorkspaceBroken|WorkspaceOverdue|WorkspaceVolumeAtRisk|WorkspaceScheduledBackupFailing|WorkspaceStorageOrphaned|WorkspaceOutage\"\n),\n\"detail\", \"nodes?\", \"alert\", \"NodeScaleDownUnprotected|NodeScaleDownPinned\"\n),\n\"detail\", \"sentinel?\", \"alert\", \"SentinelMasterDown|SentinelNoPromotableReplica|SentinelNoQuorum|SentinelsDisagree|SentinelTwoMasters|SentinelMasterIsReplica|SentinelWritesRefused|SentinelMasterRestartedEmpty|SentinelShardFlapping|SentinelTooFewReplicas|SentinelUnexpectedSentinels|SentinelReplicaUnsynced|SentinelReplicaDegraded|SentinelNextFailoverAtRisk|SentinelServerClaimedTwice|SentinelClientsMissMaster|SentinelLoopbackAddress|SentinelShardMissing|SentinelFailover|SentinelFailoverAborted|SentinelGroupUnreachable|DriftwatchLoginFailed|SentinelReplicaDown|SentinelEventsUnheard\"\n),\n\"detail\", \"twemproxy?\", \"alert\", \"TwemproxySlaveRwUsingMaster|TwemproxySlaveRwUsingReadOnly|TwemproxyMastersUsingReplica|TwemproxyBackendDown|TwemproxyUnknownBackend|TwemproxyDegradedReplica|TwemproxyConfigStale|TwemproxyServerEjected|TwemproxyTimeouts|TwemproxyErrors\"\n),\n\"detail\", \"exporter?\", \"alert\", \"DriftwatchSourceDown|DriftwatchSourceFlapping|DriftwatchCheckCrashed|DriftwatchMissing|DriftwatchReplicaDown|DriftwatchReloadRejected|DriftwatchRulesOutdated|DriftwatchFindingsOmitted\"\n),\n\"var_workspace_cluster\", \"var-workspace_cluster=$1&\", \"workspace_cluster\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_platform\", \"var-platform=$1&\", \"platform\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_node\", \"var-node=$1&\", \"node\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_redis_group\", \"var-redis_group=$1&\", \"redis_group\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_shard\", \"var-shard=$1&\", \"shard\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_proxy\", \"var-proxy=$1&\", \"proxy\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_pool\", \"var-pool=$1&\", \"pool\", \"([-a-zA-Z0-9_.:/]+)\"\n), \"detail\", \"\", \"detail\", \"var_workspace_cluster\", \"var_platform\", \"var_node\", \"var_redis_group\", \"var_shard\", \"var_proxy\", \"var_pool\")\n)\nor (\nlabel_replace(label_replace(vector(-1), \"culprit\", \"Unknown: not all was checked\", \"job\", \"(.*)\"), \"rank\", \"0\", \"job\", \"(.*)\")\nunless on () (\n(\n(\nmin(\nmax by (cluster, job) (\ndriftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\nand driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n)\n) > 0\n) * 0\n)\nunless on () (\nmax by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\nunless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n)\nunless on () max by (cluster, job) (driftwatch_complete{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}) == 0\n)\n)\nor on () label_replace(vector(-1), \"culprit\", \"None\", \"job\", \"(.*)\")",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "format": "table"
            }
          ],
          "transformations": [
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "Value",
                    "desc": true
                  }
                ]
              }
            },
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "rank"
                  }
                ]
              }
            },
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "rank": true
                },
                "indexByName": {
                  "culprit": 0,
                  "severity": 1,
                  "alert": 2,
                  "reason": 3,
                  "Value": 4,
                  "owner": 5,
                  "runbook": 6,
                  "detail": 7,
                  "place": 8,
                  "cluster": 9,
                  "job": 10
                },
                "renameByName": {
                  "culprit": "Culprit",
                  "severity": "Severity",
                  "alert": "Problem",
                  "reason": "Reason",
                  "Value": "Since",
                  "owner": "Owner",
                  "runbook": "Runbook",
                  "detail": "Detail",
                  "place": "Where",
                  "cluster": "Cluster",
                  "job": "Job"
                }
              }
            }
          ],
          "title": "Everything that is wrong",
          "description": "Findings, recent events and sources that cannot be read. The worst come first, and then the newest.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 9,
          "gridPos": {
            "x": 0,
            "y": 5,
            "w": 24,
            "h": 14
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 10,
          "panels": [],
          "title": "Over time",
          "gridPos": {
            "x": 0,
            "y": 19,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(max by (cluster, job, check, reason, target) (driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "sum(max by (cluster, job, check, reason, target) (driftwatch_accepted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"})) > 0",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "accepted"
            },
            {
              "expr": "sum by (check) (\n  max by (cluster, job, check, reason, target) (driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"})\n) > 0",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "C",
              "range": true,
              "instant": false,
              "legendFormat": "{{check}}"
            }
          ],
          "title": "Findings by check",
          "description": "A gap in \"all\" is a time when nothing could be checked.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 11,
          "gridPos": {
            "x": 0,
            "y": 20,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(\n  max by (cluster, job, redis_group, shard) (\n    (\n      changes(driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__rate_interval])\n      * (increase(driftwatch_sentinel_failovers_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__rate_interval]) > bool 0)\n    )\n    or increase(driftwatch_sentinel_failovers_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__rate_interval]) > bool 0\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "topk(10, max by (cluster, job, redis_group, shard) (\n  (\n    changes(driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__rate_interval])\n    * (increase(driftwatch_sentinel_failovers_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__rate_interval]) > bool 0)\n  )\n  or increase(driftwatch_sentinel_failovers_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__rate_interval]) > bool 0\n) > 0)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{redis_group}} {{shard}} {{cluster}}"
            }
          ],
          "title": "Failovers",
          "description": "Above 0 around each failover.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 12,
          "gridPos": {
            "x": 12,
            "y": 20,
            "w": 12,
            "h": 8
          }
        }
      ]
    }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: driftwatch-dashboard-sentinel
  namespace: driftwatch
  labels:
    app.kubernetes.io/component: dashboard
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
    grafana_dashboard: "1"
data:
  driftwatch-sentinel.json: |
    {
      "timezone": "browser",
      "editable": false,
      "graphTooltip": 1,
      "fiscalYearStartMonth": 0,
      "schemaVersion": 39,
      "templating": {
        "list": [
          {
            "type": "datasource",
            "name": "datasource",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Data source",
            "query": "prometheus",
            "current": {
              "text": "default",
              "value": "default"
            }
          },
          {
            "type": "query",
            "name": "job",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Job",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(up{job=~\".*driftwatch.*\"}, job)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".+",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "instance",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Instance",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_build_info{job=~\"$job\", job=~\".*driftwatch.*\"}, instance)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".+",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "cluster",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Cluster",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(up{job=~\"$job\", job=~\".*driftwatch.*\"}, cluster)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "redis_group",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Group",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_sentinel_reachable_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}, redis_group)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "shard",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Shard",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_sentinel_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"}, shard)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "textbox",
            "name": "sentinel_container",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Sentinel container",
            "query": ".*sentinel.*",
            "current": {
              "text": ".*sentinel.*",
              "value": ".*sentinel.*"
            }
          },
          {
            "type": "query",
            "name": "namespace",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Sentinel namespace",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(container_memory_working_set_bytes{cluster=~\"$cluster\", container=~\"$sentinel_container\"}, namespace)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "constant",
            "name": "runbooks",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "hide": 2,
            "query": "http://localhost:10180/runbooks/"
          }
        ]
      },
      "annotations": {
        "list": [
          {
            "name": "Failover",
            "enable": true,
            "hide": false,
            "iconColor": "orange",
            "builtIn": 0,
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "expr": "min by (cluster, job, redis_group, shard, from, to) (\n  driftwatch_sentinel_last_failover_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  * on (cluster, job, redis_group, shard, instance) group_left () (\n    max by (cluster, job, redis_group, shard, instance) (\n      driftwatch_sentinel_last_failover_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    ) * 1000\n  )\n)",
            "titleFormat": "Failover",
            "textFormat": "{{redis_group}} {{shard}} from {{from}} to {{to}}",
            "useValueForTime": true
          }
        ]
      },
      "title": "driftwatch / Sentinel",
      "uid": "driftwatch-sentinel",
      "description": "Redis shards as their sentinels see them. Where the sentinels differ, a graph shows the worst value.",
      "tags": [
        "driftwatch"
      ],
      "time": {
        "from": "now-6h",
        "to": "now"
      },
      "refresh": "1m",
      "links": [
        {
          "title": "driftwatch",
          "type": "dashboards",
          "icon": "",
          "tooltip": "",
          "tags": [
            "driftwatch"
          ],
          "asDropdown": false,
          "targetBlank": false,
          "includeVars": true,
          "keepTime": true
        }
      ],
      "panels": [
        {
          "type": "row",
          "collapsed": false,
          "id": 1,
          "panels": [],
          "title": "Is it all right?",
          "gridPos": {
            "x": 0,
            "y": 0,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  (\n    sum(\n      max by (cluster, job, check, reason, target, severity, redis_group, shard) (\n        sum by (cluster, job, check, reason, target, severity, redis_group, shard, instance) (\n          group by (cluster, job, check, reason, target, severity, redis_group, shard, redis_server, sentinel, instance) (\n            driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n          )\n          or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n        )\n      )\n    ) > 0\n  )\n  * on () group_left (severity) (\n    group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", severity=\"critical\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", severity=\"critical\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    )\n    or on () group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", severity=\"warning\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", severity=\"warning\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    )\n  )\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": "{{severity}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "warning"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "orange"
                        }
                      ]
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "info"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "blue"
                        }
                      ]
                    }
                  }
                ]
              }
            ]
          },
          "title": "Shard findings",
          "description": "Redis shards that do not work or could not fail over, and replicas that are of no use.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 2,
          "gridPos": {
            "x": 0,
            "y": 1,
            "w": 6,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    (\n      resets(\n        (\n          max by (cluster, job, redis_group, shard) (\n            driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n          ) * -1\n        )[$__range:30s]\n      ) > 0\n    )\n    or (\n      max by (cluster, job, redis_group, shard) (\n        last_over_time(\n          driftwatch_sentinel_last_failover_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range]\n        )\n        unless (\n          last_over_time(\n            driftwatch_sentinel_last_failover_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range]\n          )\n          == driftwatch_sentinel_last_failover_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"} offset $__range\n        )\n      ) > bool 0\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    max by (cluster, job, redis_group) (\n      driftwatch_sentinel_reachable_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"}\n    ) == 0\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Failovers in this range",
          "description": "Planned ones count too. Two of one shard within 30 seconds may count as one.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 3,
          "gridPos": {
            "x": 6,
            "y": 1,
            "w": 6,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, redis_group, shard, redis_server) (\n      driftwatch_sentinel_server_state_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\", state=~\"down|refusing\"}\n      and on (cluster, job, redis_group, shard, redis_server, instance) driftwatch_sentinel_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\", role=\"slave\"}\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    max by (cluster, job, redis_group) (\n      driftwatch_sentinel_reachable_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"}\n    ) == 0\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "blue"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Replicas down",
          "description": "Replicas that most sentinels mark as down. Sentinel keeps the old address of a replaced pod too.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 4,
          "gridPos": {
            "x": 12,
            "y": 1,
            "w": 6,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, redis_group, sentinel) (\n      driftwatch_sentinel_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"}\n    ) == bool 0\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    max by (cluster, job, redis_group) (\n      driftwatch_sentinel_reachable_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"}\n    ) == 0\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Sentinels down",
          "description": "Sentinels that answer no driftwatch instance.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 5,
          "gridPos": {
            "x": 18,
            "y": 1,
            "w": 6,
            "h": 3
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 6,
          "panels": [],
          "title": "What is wrong now",
          "gridPos": {
            "x": 0,
            "y": 4,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "table",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": [],
              "countRows": false
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              },
              "unit": "string",
              "noValue": "Unknown"
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": ".*"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": " "
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Culprit"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 250
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Severity"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 90
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "value",
                        "options": {
                          "critical": {
                            "color": "red"
                          },
                          "warning": {
                            "color": "orange"
                          },
                          "info": {
                            "color": "blue"
                          }
                        }
                      }
                    ]
                  },
                  {
                    "id": "custom.cellOptions",
                    "value": {
                      "type": "color-text"
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Problem"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 245
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Reason"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 170
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Since"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 125
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Owner"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Runbook"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 90
                  },
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Runbook",
                        "url": "${runbooks:raw}${__value.raw}.md"
                      }
                    ]
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "regex",
                        "options": {
                          "pattern": ".+",
                          "result": {
                            "text": "Runbook"
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Detail"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 80
                  },
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Detail",
                        "url": "/d/driftwatch-${__value.raw}${__url_time_range}&${datasource:queryparam}&${job:queryparam}&${cluster:queryparam}"
                      }
                    ]
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "regex",
                        "options": {
                          "pattern": ".+",
                          "result": {
                            "text": "Detail"
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Cluster"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Job"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 130
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Since"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "dateTimeFromNow"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "min by (cluster, job, culprit, severity, alert, reason, place, owner, runbook, rank, detail) (\nlabel_join(label_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\n(\nmin by (cluster, job, culprit, severity, alert, reason, place, owner, workspace_cluster, platform, node, redis_group, shard, proxy, pool) (\ndriftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n) * 1000\n)\nor (\n(\nlabel_replace(\nmax by (cluster, job, reason, place) (\nlabel_replace(\nlabel_replace(\ndriftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"},\n\"reason\", \"$1\", \"check\", \"(.*)\"\n),\n\"place\", \"$1\", \"target\", \"(.*)\"\n)\n),\n\"culprit\", \"More: see the status page\", \"job\", \"(.*)\"\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, redis_group) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\n(\nmax by (cluster, job, redis_group) (\ndriftwatch_sentinel_reachable_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"}\n) == 0\n)\nunless on (cluster, job, redis_group) driftwatch_sentinel_login_failed_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"} > 0,\n\"culprit\", \"$1\", \"redis_group\", \"(.*)\"\n),\n\"alert\", \"SentinelGroupUnreachable\", \"job\", \"(.*)\"\n),\n\"severity\", \"critical\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, redis_group) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\n(\nmax by (cluster, job, redis_group) (\ndriftwatch_sentinel_reachable_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"}\n) == 0\n)\nand on (cluster, job, redis_group) driftwatch_sentinel_login_failed_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"} > 0,\n\"culprit\", \"$1\", \"redis_group\", \"(.*)\"\n),\n\"alert\", \"DriftwatchLoginFailed\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\nmax by (cluster, job, culprit, severity, alert, place, redis_group, shard) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, redis_group, shard) (\ndriftwatch_sentinel_last_failover_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n)\n> time() - 600,\n\"culprit\", \"$1\", \"shard\", \"(.*)\"\n),\n\"place\", \"$1\", \"redis_group\", \"(.*)\"\n),\n\"alert\", \"SentinelFailover\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 1000\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, reason, place, redis_group, shard) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nincrease(\ndriftwatch_sentinel_failover_aborts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[10m]\n) > 0,\n\"culprit\", \"$1\", \"shard\", \"(.*)\"\n),\n\"place\", \"$1\", \"redis_group\", \"(.*)\"\n),\n\"alert\", \"SentinelFailoverAborted\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, place, redis_group, shard) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, redis_group, shard, redis_server) (\ndriftwatch_sentinel_server_state_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\", state=~\"down|refusing\"}\nand on (cluster, job, redis_group, shard, redis_server, instance) driftwatch_sentinel_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\", role=\"slave\"}\n),\n\"culprit\", \"$1\", \"shard\", \"(.*)\"\n),\n\"place\", \"$1\", \"redis_server\", \"(.*)\"\n),\n\"alert\", \"SentinelReplicaDown\", \"job\", \"(.*)\"\n),\n\"severity\", \"info\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n)\nor (\n(\nmax by (cluster, job, culprit, severity, alert, place, redis_group) (\nlabel_replace(\nlabel_replace(\nlabel_replace(\nlabel_replace(\nmax by (cluster, job, redis_group, sentinel) (\ndriftwatch_sentinel_subscribed{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"}\nand driftwatch_sentinel_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"} == 1\n) == 0,\n\"culprit\", \"$1\", \"sentinel\", \"(.*)\"\n),\n\"place\", \"$1\", \"redis_group\", \"(.*)\"\n),\n\"alert\", \"SentinelEventsUnheard\", \"job\", \"(.*)\"\n),\n\"severity\", \"warning\", \"job\", \"(.*)\"\n)\n) * 0\n) + -1\n),\n\"runbook\", \"$1\", \"alert\", \"(.*)\"\n),\n\"rank\", \"1\", \"severity\", \"critical\"\n),\n\"rank\", \"2\", \"severity\", \"warning\"\n),\n\"rank\", \"3\", \"severity\", \"info\"\n),\n\"rank\", \"0\", \"alert\", \"WorkspaceOutage\"\n),\n\"detail\", \"workspaces?\", \"alert\", \"WorkspaceOrphaned|WorkspaceBackupFailed|WorkspaceBackupSlow|WorkspaceBackupAtRisk|WorkspacePostStartFailing|WorkspacePostStartHung|WorkspaceStuckTerminating|WorkspaceCleanupBlocked|WorkspaceStuck|WorkspaceStartFailed|WorkspaceBroken|WorkspaceOverdue|WorkspaceVolumeAtRisk|WorkspaceScheduledBackupFailing|WorkspaceStorageOrphaned|WorkspaceOutage\"\n),\n\"detail\", \"nodes?\", \"alert\", \"NodeScaleDownUnprotected|NodeScaleDownPinned\"\n),\n\"detail\", \"sentinel?\", \"alert\", \"SentinelMasterDown|SentinelNoPromotableReplica|SentinelNoQuorum|SentinelsDisagree|SentinelTwoMasters|SentinelMasterIsReplica|SentinelWritesRefused|SentinelMasterRestartedEmpty|SentinelShardFlapping|SentinelTooFewReplicas|SentinelUnexpectedSentinels|SentinelReplicaUnsynced|SentinelReplicaDegraded|SentinelNextFailoverAtRisk|SentinelServerClaimedTwice|SentinelClientsMissMaster|SentinelLoopbackAddress|SentinelShardMissing|SentinelFailover|SentinelFailoverAborted|SentinelGroupUnreachable|DriftwatchLoginFailed|SentinelReplicaDown|SentinelEventsUnheard\"\n),\n\"detail\", \"twemproxy?\", \"alert\", \"TwemproxySlaveRwUsingMaster|TwemproxySlaveRwUsingReadOnly|TwemproxyMastersUsingReplica|TwemproxyBackendDown|TwemproxyUnknownBackend|TwemproxyDegradedReplica|TwemproxyConfigStale|TwemproxyServerEjected|TwemproxyTimeouts|TwemproxyErrors\"\n),\n\"detail\", \"exporter?\", \"alert\", \"DriftwatchSourceDown|DriftwatchSourceFlapping|DriftwatchCheckCrashed|DriftwatchMissing|DriftwatchReplicaDown|DriftwatchReloadRejected|DriftwatchRulesOutdated|DriftwatchFindingsOmitted\"\n),\n\"var_workspace_cluster\", \"var-workspace_cluster=$1&\", \"workspace_cluster\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_platform\", \"var-platform=$1&\", \"platform\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_node\", \"var-node=$1&\", \"node\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_redis_group\", \"var-redis_group=$1&\", \"redis_group\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_shard\", \"var-shard=$1&\", \"shard\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_proxy\", \"var-proxy=$1&\", \"proxy\", \"([-a-zA-Z0-9_.:/]+)\"\n),\n\"var_pool\", \"var-pool=$1&\", \"pool\", \"([-a-zA-Z0-9_.:/]+)\"\n), \"detail\", \"\", \"detail\", \"var_workspace_cluster\", \"var_platform\", \"var_node\", \"var_redis_group\", \"var_shard\", \"var_proxy\", \"var_pool\")\n)\nor (\nlabel_replace(label_replace(vector(-1), \"culprit\", \"Unknown: not all was checked\", \"job\", \"(.*)\"), \"rank\", \"0\", \"job\", \"(.*)\")\nunless on () (\n(\n(\nmin(\nmax by (cluster, job) (\ndriftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\nand driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n)\n) > 0\n) * 0\n)\nunless on () (\nmax by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\nunless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n)\nunless on () (\ndriftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", state=\"unknown\"}\nunless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\"}\n)\n)\n)\nor on () label_replace(vector(-1), \"culprit\", \"None\", \"job\", \"(.*)\")",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "format": "table"
            }
          ],
          "transformations": [
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "Value",
                    "desc": true
                  }
                ]
              }
            },
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "rank"
                  }
                ]
              }
            },
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "rank": true
                },
                "indexByName": {
                  "culprit": 0,
                  "severity": 1,
                  "alert": 2,
                  "reason": 3,
                  "Value": 4,
                  "owner": 5,
                  "runbook": 6,
                  "detail": 7,
                  "place": 8,
                  "cluster": 9,
                  "job": 10
                },
                "renameByName": {
                  "culprit": "Culprit",
                  "severity": "Severity",
                  "alert": "Problem",
                  "reason": "Reason",
                  "Value": "Since",
                  "owner": "Owner",
                  "runbook": "Runbook",
                  "detail": "Detail",
                  "place": "Where",
                  "cluster": "Cluster",
                  "job": "Job"
                }
              }
            }
          ],
          "title": "Shards and sentinels in trouble",
          "description": "The worst come first, and then the newest.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 7,
          "gridPos": {
            "x": 0,
            "y": 5,
            "w": 24,
            "h": 7
          }
        },
        {
          "type": "table",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": [],
              "countRows": false
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              },
              "unit": "string",
              "noValue": "Unknown"
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": ".*"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": " "
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Cluster"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Job"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 130
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "When"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "dateTimeFromNow"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "min by (cluster, job, redis_group, shard, from, to) (\n  driftwatch_sentinel_last_failover_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  * on (cluster, job, redis_group, shard, instance) group_left () (\n    max by (cluster, job, redis_group, shard, instance) (\n      driftwatch_sentinel_last_failover_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    ) * 1000\n  )\n)\nor max_over_time(\n  min by (cluster, job, redis_group, shard, from, to) (\n    driftwatch_sentinel_last_failover_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    * on (cluster, job, redis_group, shard, instance) group_left () (\n      max by (cluster, job, redis_group, shard, instance) (\n        driftwatch_sentinel_last_failover_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n      ) * 1000\n    )\n  )[$__range:30s]\n)\nor (\n  label_replace(vector(-1), \"shard\", \"Unknown: not all was checked\", \"job\", \"(.*)\")\n  unless on () (\n    (\n      (\n        min(\n          max by (cluster, job) (\n            driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n            and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          )\n        ) > 0\n      ) * 0\n    )\n    unless on () (\n      max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n      unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n    )\n    unless on () (\n      max by (cluster, job, redis_group) (\n        driftwatch_sentinel_reachable_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"}\n      ) == 0\n    )\n  )\n)\nor on () label_replace(vector(-1), \"shard\", \"None\", \"job\", \"(.*)\")",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "format": "table"
            }
          ],
          "transformations": [
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "Value",
                    "desc": true
                  }
                ]
              }
            },
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true
                },
                "indexByName": {
                  "shard": 0,
                  "Value": 1,
                  "from": 2,
                  "to": 3,
                  "redis_group": 4,
                  "cluster": 5,
                  "job": 6
                },
                "renameByName": {
                  "shard": "Shard",
                  "Value": "When",
                  "from": "From",
                  "to": "To",
                  "redis_group": "Group",
                  "cluster": "Cluster",
                  "job": "Job"
                }
              }
            }
          ],
          "title": "Recent failovers",
          "description": "The last failover of each shard, and the earlier ones of this range, if driftwatch saw them.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 8,
          "gridPos": {
            "x": 0,
            "y": 12,
            "w": 24,
            "h": 6
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 9,
          "panels": [],
          "title": "Over time",
          "gridPos": {
            "x": 0,
            "y": 18,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "state-timeline",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": false,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "asc"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70
              },
              "unit": "short",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Down",
                      "color": "red",
                      "index": 0
                    },
                    "1": {
                      "text": "Replica",
                      "color": "blue",
                      "index": 1
                    },
                    "2": {
                      "text": "Master",
                      "color": "green",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              }
            },
            "overrides": []
          },
          "targets": [
            {
              "expr": "(\n  (\n    max by (cluster, job, redis_group, shard, redis_server) (\n      driftwatch_sentinel_server_state_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\", state=~\"down|refusing\"}\n      and on (cluster, job, redis_group, shard, redis_server, instance) driftwatch_sentinel_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    ) * 0\n  )\n  or (\n    max by (cluster, job, redis_group, shard, redis_server) (\n      driftwatch_sentinel_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\", role=\"master\"}\n    ) * 2\n  )\n  or max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\", role=\"slave\"}\n  )\n)\nand on (cluster, job, redis_group, shard) (\n  max by (cluster, job, redis_group, shard) (\n    (\n      max_over_time(driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range] @ end())\n      > min_over_time(driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range] @ end())\n    )\n    or max_over_time(driftwatch_sentinel_server_state_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\", state=\"down\"}[$__range] @ end())\n    or max_over_time(driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range] @ end())\n  )\n  or (\n    max by (cluster, job, redis_group, shard) (\n      driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    )\n    and on () (\n      count(\n        max by (cluster, job, redis_group, shard) (\n          driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n        )\n      ) < 10\n    )\n  )\n  or (\n    max by (cluster, job, redis_group, shard) (\n      driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    )\n    and topk(10, max by (cluster, job, redis_group, shard) (\n      driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    ) * 0)\n    unless on () max by (cluster, job, redis_group, shard) (\n      (\n        max_over_time(driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range] @ end())\n        > min_over_time(driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range] @ end())\n      )\n      or max_over_time(driftwatch_sentinel_server_state_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\", state=\"down\"}[$__range] @ end())\n      or max_over_time(driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range] @ end())\n    )\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
            }
          ],
          "title": "Roles",
          "description": "The role that most sentinels give each server. Of ten or more shards, it shows those that failed over or had trouble in this range, or else any ten.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 10,
          "gridPos": {
            "x": 0,
            "y": 19,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "state-timeline",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": false,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "asc"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70
              },
              "unit": "short",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Well",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Warning",
                      "color": "orange",
                      "index": 1
                    },
                    "2": {
                      "text": "Critical",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              }
            },
            "overrides": []
          },
          "targets": [
            {
              "expr": "(\n  (\n    group by (cluster, job, redis_group, shard) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", severity=\"critical\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    ) * 2\n  )\n  or group by (cluster, job, redis_group, shard) (\n    max by (cluster, job, check, reason, target, severity, redis_group, shard) (\n      sum by (cluster, job, check, reason, target, severity, redis_group, shard, instance) (\n        group by (cluster, job, check, reason, target, severity, redis_group, shard, redis_server, sentinel, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n      )\n    )\n  )\n  or (\n    (\n      max by (cluster, job, redis_group, shard) (\n        max by (cluster, job, redis_group, shard, redis_server) (\n          driftwatch_sentinel_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\", role=\"master\"}\n        )\n      )\n      unless on (cluster, job, redis_group, shard) label_replace(\n        label_replace(\n          driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", state=\"unknown\"}\n          unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\"},\n          \"redis_group\", \"$1\", \"target\", \"(.*)\"\n        ),\n        \"shard\", \"$1\", \"check_scope\", \"(.*)\"\n      )\n    ) * 0\n  )\n)\nand on (cluster, job, redis_group, shard) (\n  max by (cluster, job, redis_group, shard) (\n    (\n      max_over_time(driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range] @ end())\n      > min_over_time(driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range] @ end())\n    )\n    or max_over_time(driftwatch_sentinel_server_state_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\", state=\"down\"}[$__range] @ end())\n    or max_over_time(driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range] @ end())\n  )\n  or (\n    max by (cluster, job, redis_group, shard) (\n      driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    )\n    and on () (\n      count(\n        max by (cluster, job, redis_group, shard) (\n          driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n        )\n      ) < 10\n    )\n  )\n  or (\n    max by (cluster, job, redis_group, shard) (\n      driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    )\n    and topk(10, max by (cluster, job, redis_group, shard) (\n      driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    ) * 0)\n    unless on () max by (cluster, job, redis_group, shard) (\n      (\n        max_over_time(driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range] @ end())\n        > min_over_time(driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range] @ end())\n      )\n      or max_over_time(driftwatch_sentinel_server_state_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\", state=\"down\"}[$__range] @ end())\n      or max_over_time(driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__range] @ end())\n    )\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{redis_group}} {{shard}} {{cluster}}"
            }
          ],
          "title": "Shards over time",
          "description": "A gap is a time when the shard could not be checked. Of ten or more shards, it shows those that failed over or had trouble in this range, or else any ten.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 11,
          "gridPos": {
            "x": 12,
            "y": 19,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(\n  sum by (check, reason) (\n    max by (cluster, job, check, reason, target, severity, redis_group, shard) (\n      sum by (cluster, job, check, reason, target, severity, redis_group, shard, instance) (\n        group by (cluster, job, check, reason, target, severity, redis_group, shard, redis_server, sentinel, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n      )\n    )\n  )\n  or (\n    max by (check, reason) (\n      driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\"}\n    ) * 0\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "topk(10, (\n  sum by (check, reason) (\n    max by (cluster, job, check, reason, target, severity, redis_group, shard) (\n      sum by (cluster, job, check, reason, target, severity, redis_group, shard, instance) (\n        group by (cluster, job, check, reason, target, severity, redis_group, shard, redis_server, sentinel, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n      )\n    )\n  )\n  or (\n    max by (check, reason) (\n      driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"shard-at-risk|replica-degraded|next-failover|shard-access\", target=~\"$redis_group\"}\n    ) * 0\n  )\n) > 0)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{check}} {{reason}}"
            }
          ],
          "title": "Findings by reason",
          "description": "A gap in \"all\" is a time when nothing could be checked.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 12,
          "gridPos": {
            "x": 0,
            "y": 27,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(\n  max by (cluster, job, redis_group, shard) (\n    (\n      changes(driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval])\n      * (\n        increase(\n          driftwatch_sentinel_failovers_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n        ) > bool 0\n      )\n    )\n    or (\n      increase(\n        driftwatch_sentinel_failovers_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n      ) > bool 0\n    )\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "topk(10, max by (cluster, job, redis_group, shard) (\n  (\n    changes(driftwatch_sentinel_config_epoch{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval])\n    * (\n      increase(\n        driftwatch_sentinel_failovers_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n      ) > bool 0\n    )\n  )\n  or (\n    increase(\n      driftwatch_sentinel_failovers_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n    ) > bool 0\n  )\n) > 0)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{redis_group}} {{shard}} {{cluster}}"
            }
          ],
          "title": "Failovers",
          "description": "Above 0 around each failover.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 13,
          "gridPos": {
            "x": 12,
            "y": 27,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "min(\n  max by (cluster, job, redis_group, shard) (\n    driftwatch_sentinel_promotable_replicas{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "lowest"
            },
            {
              "expr": "bottomk(10, (\n  max by (cluster, job, redis_group, shard) (\n    driftwatch_sentinel_promotable_replicas{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  ) == 0\n)\nor (\n  max by (cluster, job, redis_group, shard) (\n    driftwatch_sentinel_promotable_replicas{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n  < on (cluster, job, redis_group) group_left () max by (cluster, job, redis_group) (\n    max by (cluster, job, redis_group, shard) (\n      driftwatch_sentinel_promotable_replicas{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{redis_group}} {{shard}} {{cluster}}"
            }
          ],
          "title": "Promotable replicas",
          "description": "A shard has a line of its own while it has none, or fewer than others of its group.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 14,
          "gridPos": {
            "x": 0,
            "y": 35,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 0.1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "s",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "max(\n  max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_replica_lag_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "highest"
            },
            {
              "expr": "topk(10, max by (cluster, job, redis_group, shard, redis_server) (\n  driftwatch_sentinel_replica_lag_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n) > 5)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
            }
          ],
          "title": "Replica lag in seconds",
          "description": "A replica has a line of its own above 5 seconds.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 15,
          "gridPos": {
            "x": 8,
            "y": 35,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1024,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "bytes",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "max(\n  max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_replica_lag_bytes{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "highest"
            },
            {
              "expr": "topk(10, max by (cluster, job, redis_group, shard, redis_server) (\n  driftwatch_sentinel_replica_lag_bytes{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n) > 1048576)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
            }
          ],
          "title": "Replica lag in bytes",
          "description": "A replica has a line of its own above 1 MiB.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 16,
          "gridPos": {
            "x": 16,
            "y": 35,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "row",
          "collapsed": true,
          "id": 17,
          "panels": [
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "sum(\n  max by (cluster, job, redis_group, shard, reason) (\n    floor(increase(\n      driftwatch_sentinel_failover_aborts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n    ) + 0.01)\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "all"
                },
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, shard, reason) (\n  floor(increase(\n    driftwatch_sentinel_failover_aborts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n  ) + 0.01)\n) > 0)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{reason}} {{cluster}}"
                }
              ],
              "title": "Aborted failovers",
              "description": "Failovers that a sentinel began and gave up. The reason is no-good-slave, not-elected, slave-timeout or master-timeout.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 18,
              "gridPos": {
                "x": 0,
                "y": 44,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "sum(\n  max by (cluster, job, redis_group, shard) (\n    floor(increase(\n      driftwatch_sentinel_master_restarts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n    ) + 0.01)\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "all"
                },
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, shard) (\n  floor(increase(\n    driftwatch_sentinel_master_restarts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n  ) + 0.01)\n) > 0)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{cluster}}"
                }
              ],
              "title": "Restarts of a master",
              "description": "Times that the master came back as a new process, with no failover.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 19,
              "gridPos": {
                "x": 8,
                "y": 44,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 0.1,
                    "lineWidth": 2,
                    "showPoints": "never"
                  },
                  "unit": "s",
                  "min": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "max(\n  max by (cluster, job, redis_group, shard) (\n    driftwatch_sentinel_last_failover_duration_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "highest"
                },
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, shard) (\n  driftwatch_sentinel_last_failover_duration_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n) > 0)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{cluster}}"
                }
              ],
              "title": "Length of the last failover",
              "description": "Time from the master being found down, or a manual failover being begun, to the promotion. Absent if the start was not seen.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 20,
              "gridPos": {
                "x": 16,
                "y": 44,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "sum(\n  max by (cluster, job, redis_group, shard, redis_server) (\n    floor(increase(\n      driftwatch_sentinel_sdown_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n    ) + 0.01)\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "all"
                },
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, shard, redis_server) (\n  floor(increase(\n    driftwatch_sentinel_sdown_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n  ) + 0.01)\n) > 0)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
                }
              ],
              "title": "Servers marked as down",
              "description": "Times that the sentinel found the Redis server down, once per outage. Never counts a sentinel.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 21,
              "gridPos": {
                "x": 0,
                "y": 52,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "sum(\n  max by (cluster, job, redis_group, shard) (\n    floor(increase(\n      driftwatch_sentinel_odown_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n    ) + 0.01)\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "all"
                },
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, shard) (\n  floor(increase(\n    driftwatch_sentinel_odown_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n  ) + 0.01)\n) > 0)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{cluster}}"
                }
              ],
              "title": "Masters marked as down by a quorum",
              "description": "Times that the sentinel learned that a quorum marks the master as down.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 22,
              "gridPos": {
                "x": 8,
                "y": 52,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "sum(\n  max by (cluster, job, redis_group, sentinel) (\n    floor(increase(\n      driftwatch_sentinel_peer_sdown_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n    ) + 0.01)\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "all"
                },
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, sentinel) (\n  floor(increase(\n    driftwatch_sentinel_peer_sdown_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n  ) + 0.01)\n) > 0)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{sentinel}} {{cluster}}"
                }
              ],
              "title": "Sentinels marked as down",
              "description": "Times that the sentinel marked another sentinel of the shard as down.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 23,
              "gridPos": {
                "x": 16,
                "y": 52,
                "w": 8,
                "h": 8
              }
            }
          ],
          "title": "Events",
          "gridPos": {
            "x": 0,
            "y": 43,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "row",
          "collapsed": true,
          "id": 24,
          "panels": [
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "sum by (kind) (\n  max by (cluster, job, redis_group, shard, kind) (\n    driftwatch_sentinel_replicas{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{kind}}"
                }
              ],
              "title": "Replicas by kind",
              "description": "Replicas by kind, each in one: writable, read-only, down, unannounced (hidden by replica-announced no) or unknown (no INFO yet). One that says it is a master is in none.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 25,
              "gridPos": {
                "x": 0,
                "y": 45,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "max(\n  max by (cluster, job, redis_group, shard) (\n    driftwatch_sentinel_unsynced_replicas{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "highest"
                },
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, shard) (\n  driftwatch_sentinel_unsynced_replicas{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n) > 0)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{cluster}}"
                }
              ],
              "title": "Replicas that never synced",
              "description": "Promotable replicas that have not synced with the master since they started. Promoting one can lose all data.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 26,
              "gridPos": {
                "x": 8,
                "y": 45,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 0.1,
                    "lineWidth": 2,
                    "showPoints": "never"
                  },
                  "unit": "s",
                  "min": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "max(\n  max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_master_link_down_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "highest"
                },
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, shard, redis_server) (\n  driftwatch_sentinel_master_link_down_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n) > 0)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
                }
              ],
              "title": "Link to the master down",
              "description": "How long the link of the replica to its master has been down; 0 while it is up. Absent if it never was up, and while the replica is down or has sent no INFO.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 27,
              "gridPos": {
                "x": 16,
                "y": 45,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 0.1,
                    "lineWidth": 2,
                    "showPoints": "never"
                  },
                  "unit": "s",
                  "min": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "max(\n  max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_last_ok_ping_reply_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "highest"
                },
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, shard, redis_server) (\n  driftwatch_sentinel_last_ok_ping_reply_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n) > 2)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
                }
              ],
              "title": "Time since the last good ping",
              "description": "Time since the server last gave the sentinel a valid reply to PING.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 28,
              "gridPos": {
                "x": 0,
                "y": 53,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "max(\n  max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_link_pending_commands{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "highest"
                },
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, shard, redis_server) (\n  driftwatch_sentinel_link_pending_commands{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n) > 5)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
                }
              ],
              "title": "Pending commands",
              "description": "Commands that the sentinel has sent to the server and has no reply to.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 29,
              "gridPos": {
                "x": 8,
                "y": 53,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "sum(\n  max by (cluster, job, redis_group, shard, redis_server) (\n    floor(increase(\n      driftwatch_sentinel_server_readonly_errors_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n    ) + 0.01)\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "all"
                },
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, shard, redis_server) (\n  floor(increase(\n    driftwatch_sentinel_server_readonly_errors_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}[$__rate_interval]\n  ) + 0.01)\n) > 0)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
                }
              ],
              "title": "Writes refused by replicas",
              "description": "Writes that the server has refused as a replica, since it started.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 30,
              "gridPos": {
                "x": 16,
                "y": 53,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1024,
                    "lineWidth": 2,
                    "showPoints": "never"
                  },
                  "unit": "bytes",
                  "min": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, shard, redis_server) (\n  driftwatch_sentinel_server_memory_used_bytes{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n))",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
                },
                {
                  "expr": "(\n  max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_server_memory_max_bytes{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n  and topk(10, max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_server_memory_used_bytes{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  ))\n)\n< (\n  max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_server_memory_used_bytes{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  ) * 2\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "limit: {{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
                }
              ],
              "title": "Memory of the servers",
              "description": "Memory of the server that counts towards maxmemory. Its limit is drawn once half of that is used.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 31,
              "gridPos": {
                "x": 0,
                "y": 61,
                "w": 12,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, shard, redis_server) (\n  driftwatch_sentinel_server_clients{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n))",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
                },
                {
                  "expr": "(\n  max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_server_clients_max{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n  and topk(10, max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_server_clients{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  ))\n)\n< (\n  max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_server_clients{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  ) * 2\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "limit: {{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
                }
              ],
              "title": "Clients of the servers",
              "description": "Connections of the server, with those of its replicas. Its limit is drawn once half of that is used.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 32,
              "gridPos": {
                "x": 12,
                "y": 61,
                "w": 12,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 0.1,
                    "lineWidth": 2,
                    "showPoints": "never"
                  },
                  "unit": "s",
                  "min": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "topk(10, (\n  max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_server_last_save_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  ) * -1\n)\n+ time())",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
                }
              ],
              "title": "Time since the last save",
              "description": "When the server last saved a snapshot, or else started.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 33,
              "gridPos": {
                "x": 0,
                "y": 69,
                "w": 12,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "max(\n  max by (cluster, job, redis_group, shard, redis_server) (\n    driftwatch_sentinel_server_save_failed{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "highest"
                },
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, shard, redis_server) (\n  driftwatch_sentinel_server_save_failed{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n) > 0)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{shard}} {{redis_server}} {{cluster}}"
                }
              ],
              "title": "Failed saves",
              "description": "Whether the last snapshot, or the last write to the append-only file, failed.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 34,
              "gridPos": {
                "x": 12,
                "y": 69,
                "w": 12,
                "h": 8
              }
            }
          ],
          "title": "Servers",
          "gridPos": {
            "x": 0,
            "y": 44,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "row",
          "collapsed": true,
          "id": 35,
          "panels": [
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "min(\n  min by (cluster, job, redis_group, shard) (\n    driftwatch_sentinel_usable_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "fewest usable"
                },
                {
                  "expr": "max(\n  max by (cluster, job, redis_group, shard) (\n    driftwatch_sentinel_known_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "most known"
                },
                {
                  "expr": "max(\n  max by (cluster, job, redis_group, shard) (\n    driftwatch_sentinel_quorum{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "C",
                  "range": true,
                  "instant": false,
                  "legendFormat": "highest quorum"
                },
                {
                  "expr": "bottomk(10, min by (cluster, job, redis_group, shard) (\n  driftwatch_sentinel_usable_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n)\n< max by (cluster, job, redis_group, shard) (\n  driftwatch_sentinel_known_sentinels{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\", shard=~\"$shard\"}\n))",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "D",
                  "range": true,
                  "instant": false,
                  "legendFormat": "usable: {{redis_group}} {{shard}} {{cluster}}"
                }
              ],
              "title": "Quorum",
              "description": "A failover needs the usable sentinels to reach the quorum, and to be most of the known ones.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 36,
              "gridPos": {
                "x": 0,
                "y": 46,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "max(\n  max by (cluster, job, redis_group, sentinel) (\n    driftwatch_sentinel_tilt{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"}\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "highest"
                },
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, sentinel) (\n  driftwatch_sentinel_tilt{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"}\n) > 0)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "B",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{sentinel}} {{cluster}}"
                }
              ],
              "title": "TILT",
              "description": "Whether the sentinel is in TILT mode, in which it watches but does not act.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 37,
              "gridPos": {
                "x": 8,
                "y": 46,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never",
                    "lineInterpolation": "stepAfter"
                  },
                  "unit": "none",
                  "min": 0,
                  "decimals": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "topk(10, max by (cluster, job, redis_group, sentinel) (\n  driftwatch_sentinel_connected_clients{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", redis_group=~\"$redis_group\"}\n))",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{redis_group}} {{sentinel}} {{cluster}}"
                }
              ],
              "title": "Clients",
              "description": "Client connections of the sentinel.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 38,
              "gridPos": {
                "x": 16,
                "y": 46,
                "w": 8,
                "h": 8
              }
            }
          ],
          "title": "Sentinels",
          "gridPos": {
            "x": 0,
            "y": 45,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "row",
          "collapsed": true,
          "id": 39,
          "panels": [
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 0.1,
                    "lineWidth": 2,
                    "showPoints": "never"
                  },
                  "unit": "short",
                  "min": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "topk(10, sum by (cluster, namespace, pod) (\n  max by (cluster, namespace, pod, container) (\n    rate(container_cpu_usage_seconds_total{cluster=~\"$cluster\", namespace=~\"$namespace\", container=~\"$sentinel_container\"}[$__rate_interval])\n  )\n))",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{namespace}} {{pod}} {{cluster}}"
                }
              ],
              "title": "CPU",
              "description": "Cores used by the sentinels' containers, for the ten highest. Needs the kubelet's container metrics.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 40,
              "gridPos": {
                "x": 0,
                "y": 47,
                "w": 12,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1024,
                    "lineWidth": 2,
                    "showPoints": "never"
                  },
                  "unit": "bytes",
                  "min": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "topk(10, sum by (cluster, namespace, pod) (\n  max by (cluster, namespace, pod, container) (container_memory_working_set_bytes{cluster=~\"$cluster\", namespace=~\"$namespace\", container=~\"$sentinel_container\"})\n))",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{namespace}} {{pod}} {{cluster}}"
                }
              ],
              "title": "Memory",
              "description": "The working set of the sentinels' containers, for the ten highest. Needs the kubelet's container metrics.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 41,
              "gridPos": {
                "x": 12,
                "y": 47,
                "w": 12,
                "h": 8
              }
            }
          ],
          "title": "Sentinel pods",
          "gridPos": {
            "x": 0,
            "y": 46,
            "w": 24,
            "h": 1
          }
        }
      ]
    }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: driftwatch-dashboard-twemproxy
  namespace: driftwatch
  labels:
    app.kubernetes.io/component: dashboard
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
    grafana_dashboard: "1"
data:
  driftwatch-twemproxy.json: |
    {
      "timezone": "browser",
      "editable": false,
      "graphTooltip": 1,
      "fiscalYearStartMonth": 0,
      "schemaVersion": 39,
      "templating": {
        "list": [
          {
            "type": "datasource",
            "name": "datasource",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Data source",
            "query": "prometheus",
            "current": {
              "text": "default",
              "value": "default"
            }
          },
          {
            "type": "query",
            "name": "job",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Job",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(up{job=~\".*driftwatch.*\"}, job)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".+",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "instance",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Instance",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_build_info{job=~\"$job\", job=~\".*driftwatch.*\"}, instance)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".+",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "cluster",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Cluster",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(up{job=~\"$job\", job=~\".*driftwatch.*\"}, cluster)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "proxy",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Proxy",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_twemproxy_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}, proxy)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "pool",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Pool",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_twemproxy_pool_judged{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\"}, pool)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "textbox",
            "name": "proxy_container",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Proxy container",
            "query": "twemproxy|nutcracker",
            "current": {
              "text": "twemproxy|nutcracker",
              "value": "twemproxy|nutcracker"
            }
          },
          {
            "type": "constant",
            "name": "runbooks",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "hide": 2,
            "query": "http://localhost:10180/runbooks/"
          }
        ]
      },
      "annotations": {
        "list": [
          {
            "name": "Failover",
            "enable": true,
            "hide": false,
            "iconColor": "orange",
            "builtIn": 0,
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "expr": "min by (cluster, job, redis_group, shard, from, to) (\n  driftwatch_sentinel_last_failover_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n  * on (cluster, job, redis_group, shard, instance) group_left () (\n    max by (cluster, job, redis_group, shard, instance) (\n      driftwatch_sentinel_last_failover_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n    ) * 1000\n  )\n)\nand on (cluster, job, redis_group) max by (cluster, job, redis_group) (driftwatch_twemproxy_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\"})",
            "titleFormat": "Failover",
            "textFormat": "{{redis_group}} {{shard}} from {{from}} to {{to}}",
            "useValueForTime": true
          }
        ]
      },
      "title": "driftwatch / twemproxy",
      "uid": "driftwatch-twemproxy",
      "description": "Where each pool points, and its traffic. All but the routing needs the statistics port.",
      "tags": [
        "driftwatch"
      ],
      "time": {
        "from": "now-6h",
        "to": "now"
      },
      "refresh": "1m",
      "links": [
        {
          "title": "driftwatch",
          "type": "dashboards",
          "icon": "",
          "tooltip": "",
          "tags": [
            "driftwatch"
          ],
          "asDropdown": false,
          "targetBlank": false,
          "includeVars": true,
          "keepTime": true
        }
      ],
      "panels": [
        {
          "type": "row",
          "collapsed": false,
          "id": 1,
          "panels": [],
          "title": "Is it all right?",
          "gridPos": {
            "x": 0,
            "y": 0,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server) (\n      sum by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n        group by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"slave-rw-using-master\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"slave-rw-using-master\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"slave-rw-using-master\", target=~\"$proxy\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"slave-rw-using-master\", target=~\"$proxy\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "slaves-rw on a master",
          "description": "A `slaves-rw` pool points at a master.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 2,
          "gridPos": {
            "x": 0,
            "y": 1,
            "w": 6,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server) (\n      sum by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n        group by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"slave-rw-using-read-only\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"slave-rw-using-read-only\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"slave-rw-using-read-only\", target=~\"$proxy\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"slave-rw-using-read-only\", target=~\"$proxy\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "slaves-rw on a read-only replica",
          "description": "A `slaves-rw` pool points at a read-only replica.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 3,
          "gridPos": {
            "x": 6,
            "y": 1,
            "w": 6,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server) (\n      sum by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n        group by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"masters-using-replica\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"masters-using-replica\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"masters-using-replica\", target=~\"$proxy\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"masters-using-replica\", target=~\"$proxy\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "masters on a replica",
          "description": "A `masters` pool points at a replica, or at a second master.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 4,
          "gridPos": {
            "x": 12,
            "y": 1,
            "w": 6,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server) (\n      sum by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n        group by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"backend-down\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"backend-down\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"backend-down\", target=~\"$proxy\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"backend-down\", target=~\"$proxy\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Dead backends",
          "description": "A pool points at a dead server.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 5,
          "gridPos": {
            "x": 18,
            "y": 1,
            "w": 6,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server) (\n      sum by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n        group by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"unknown-backend\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"unknown-backend\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"unknown-backend\", target=~\"$proxy\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"unknown-backend\", target=~\"$proxy\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Unknown backends",
          "description": "A pool points at a server that Sentinel does not know.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 6,
          "gridPos": {
            "x": 0,
            "y": 4,
            "w": 6,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server) (\n      sum by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n        group by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"degraded-replica\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"degraded-replica\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"degraded-replica\", target=~\"$proxy\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"degraded-replica\", target=~\"$proxy\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "slaves-rw on a degraded replica",
          "description": "A `slaves-rw` pool reads from a replica that is `replica-degraded`.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 7,
          "gridPos": {
            "x": 6,
            "y": 4,
            "w": 6,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, proxy, pool) (\n      sum by (cluster, job, check, reason, target, severity, proxy, pool, instance) (\n        group by (cluster, job, check, reason, target, severity, proxy, pool, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"config-stale\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"config-stale\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"config-stale\", target=~\"$proxy\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted\", reason=~\"config-stale\", target=~\"$proxy\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Stale proxies",
          "description": "A proxy runs on an older file than the one that it has now. Or an edit ended a finding less than 30 minutes ago, and no restart can be seen.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 8,
          "gridPos": {
            "x": 12,
            "y": 4,
            "w": 6,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, proxy, pool) (\n      sum by (cluster, job, check, reason, target, severity, proxy, pool, instance) (\n        group by (cluster, job, check, reason, target, severity, proxy, pool, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-failing\", reason=~\"server-ejected|timeouts|errors\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-failing\", reason=~\"server-ejected|timeouts|errors\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-failing\", reason=~\"server-ejected|timeouts|errors\", target=~\"$proxy\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-failing\", reason=~\"server-ejected|timeouts|errors\", target=~\"$proxy\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Failing pools",
          "description": "A pool has ejected a server that Sentinel does not see as down. 1% or more of a pool's requests keep failing, mostly by its `timeout`. 1% or more of a pool's requests keep failing, mostly for connections that are refused or closed.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 9,
          "gridPos": {
            "x": 18,
            "y": 4,
            "w": 6,
            "h": 3
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 10,
          "panels": [],
          "title": "Routing",
          "gridPos": {
            "x": 0,
            "y": 7,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "table",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": [],
              "countRows": false
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              },
              "unit": "string",
              "noValue": "Unknown"
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": ".*"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": " "
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Culprit"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 250
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Severity"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 90
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "value",
                        "options": {
                          "critical": {
                            "color": "red"
                          },
                          "warning": {
                            "color": "orange"
                          },
                          "info": {
                            "color": "blue"
                          }
                        }
                      }
                    ]
                  },
                  {
                    "id": "custom.cellOptions",
                    "value": {
                      "type": "color-text"
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Problem"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 245
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Reason"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 170
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Since"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 125
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Owner"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Runbook"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 90
                  },
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Runbook",
                        "url": "${runbooks:raw}${__value.raw}.md"
                      }
                    ]
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "regex",
                        "options": {
                          "pattern": ".+",
                          "result": {
                            "text": "Runbook"
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Detail"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 80
                  },
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Detail",
                        "url": "/d/driftwatch-${__value.raw}${__url_time_range}&${datasource:queryparam}&${job:queryparam}&${cluster:queryparam}"
                      }
                    ]
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "regex",
                        "options": {
                          "pattern": ".+",
                          "result": {
                            "text": "Detail"
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Cluster"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Job"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 130
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Since"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "dateTimeFromNow"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "min by (cluster, job, culprit, severity, alert, reason, place, owner, runbook, rank, detail) (\n  label_join(label_replace(\n    label_replace(\n      label_replace(\n        label_replace(\n          label_replace(\n            label_replace(\n              label_replace(\n                label_replace(\n                  label_replace(\n                    label_replace(\n                      label_replace(\n                        label_replace(\n                          label_replace(\n                            label_replace(\n                              label_replace(\n                                label_replace(\n                                  label_replace(\n                                    (\n                                      min by (cluster, job, culprit, severity, alert, reason, place, owner, workspace_cluster, platform, node, redis_group, shard, proxy, pool) (\n                                        driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n                                      ) * 1000\n                                    )\n                                    or (\n                                      (\n                                        label_replace(\n                                          max by (cluster, job, reason, place) (\n                                            label_replace(\n                                              label_replace(\n                                                driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"},\n                                                \"reason\", \"$1\", \"check\", \"(.*)\"\n                                              ),\n                                              \"place\", \"$1\", \"target\", \"(.*)\"\n                                            )\n                                          ),\n                                          \"culprit\", \"More: see the status page\", \"job\", \"(.*)\"\n                                        ) * 0\n                                      ) + -1\n                                    ),\n                                    \"runbook\", \"$1\", \"alert\", \"(.*)\"\n                                  ),\n                                  \"rank\", \"1\", \"severity\", \"critical\"\n                                ),\n                                \"rank\", \"2\", \"severity\", \"warning\"\n                              ),\n                              \"rank\", \"3\", \"severity\", \"info\"\n                            ),\n                            \"rank\", \"0\", \"alert\", \"WorkspaceOutage\"\n                          ),\n                          \"detail\", \"workspaces?\", \"alert\", \"WorkspaceOrphaned|WorkspaceBackupFailed|WorkspaceBackupSlow|WorkspaceBackupAtRisk|WorkspacePostStartFailing|WorkspacePostStartHung|WorkspaceStuckTerminating|WorkspaceCleanupBlocked|WorkspaceStuck|WorkspaceStartFailed|WorkspaceBroken|WorkspaceOverdue|WorkspaceVolumeAtRisk|WorkspaceScheduledBackupFailing|WorkspaceStorageOrphaned|WorkspaceOutage\"\n                        ),\n                        \"detail\", \"nodes?\", \"alert\", \"NodeScaleDownUnprotected|NodeScaleDownPinned\"\n                      ),\n                      \"detail\", \"sentinel?\", \"alert\", \"SentinelMasterDown|SentinelNoPromotableReplica|SentinelNoQuorum|SentinelsDisagree|SentinelTwoMasters|SentinelMasterIsReplica|SentinelWritesRefused|SentinelMasterRestartedEmpty|SentinelShardFlapping|SentinelTooFewReplicas|SentinelUnexpectedSentinels|SentinelReplicaUnsynced|SentinelReplicaDegraded|SentinelNextFailoverAtRisk|SentinelServerClaimedTwice|SentinelClientsMissMaster|SentinelLoopbackAddress|SentinelShardMissing|SentinelFailover|SentinelFailoverAborted|SentinelGroupUnreachable|DriftwatchLoginFailed|SentinelReplicaDown|SentinelEventsUnheard\"\n                    ),\n                    \"detail\", \"twemproxy?\", \"alert\", \"TwemproxySlaveRwUsingMaster|TwemproxySlaveRwUsingReadOnly|TwemproxyMastersUsingReplica|TwemproxyBackendDown|TwemproxyUnknownBackend|TwemproxyDegradedReplica|TwemproxyConfigStale|TwemproxyServerEjected|TwemproxyTimeouts|TwemproxyErrors\"\n                  ),\n                  \"detail\", \"exporter?\", \"alert\", \"DriftwatchSourceDown|DriftwatchSourceFlapping|DriftwatchCheckCrashed|DriftwatchMissing|DriftwatchReplicaDown|DriftwatchReloadRejected|DriftwatchRulesOutdated|DriftwatchFindingsOmitted\"\n                ),\n                \"var_workspace_cluster\", \"var-workspace_cluster=$1&\", \"workspace_cluster\", \"([-a-zA-Z0-9_.:/]+)\"\n              ),\n              \"var_platform\", \"var-platform=$1&\", \"platform\", \"([-a-zA-Z0-9_.:/]+)\"\n            ),\n            \"var_node\", \"var-node=$1&\", \"node\", \"([-a-zA-Z0-9_.:/]+)\"\n          ),\n          \"var_redis_group\", \"var-redis_group=$1&\", \"redis_group\", \"([-a-zA-Z0-9_.:/]+)\"\n        ),\n        \"var_shard\", \"var-shard=$1&\", \"shard\", \"([-a-zA-Z0-9_.:/]+)\"\n      ),\n      \"var_proxy\", \"var-proxy=$1&\", \"proxy\", \"([-a-zA-Z0-9_.:/]+)\"\n    ),\n    \"var_pool\", \"var-pool=$1&\", \"pool\", \"([-a-zA-Z0-9_.:/]+)\"\n  ), \"detail\", \"\", \"detail\", \"var_workspace_cluster\", \"var_platform\", \"var_node\", \"var_redis_group\", \"var_shard\", \"var_proxy\", \"var_pool\")\n)\nor (\n  label_replace(label_replace(vector(-1), \"culprit\", \"Unknown: not all was checked\", \"job\", \"(.*)\"), \"rank\", \"0\", \"job\", \"(.*)\")\n  unless on () (\n    (\n      (\n        min(\n          max by (cluster, job) (\n            driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n            and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          )\n        ) > 0\n      ) * 0\n    )\n    unless on () (\n      max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n      unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n    )\n    unless on () (\n      driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", target=~\"$proxy\", state=\"unknown\"}\n      unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", target=~\"$proxy\"}\n    )\n  )\n)\nor on () label_replace(vector(-1), \"culprit\", \"None\", \"job\", \"(.*)\")",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "format": "table"
            }
          ],
          "transformations": [
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "Value",
                    "desc": true
                  }
                ]
              }
            },
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "rank"
                  }
                ]
              }
            },
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "rank": true
                },
                "indexByName": {
                  "culprit": 0,
                  "severity": 1,
                  "alert": 2,
                  "reason": 3,
                  "Value": 4,
                  "owner": 5,
                  "runbook": 6,
                  "detail": 7,
                  "place": 8,
                  "cluster": 9,
                  "job": 10
                },
                "renameByName": {
                  "culprit": "Culprit",
                  "severity": "Severity",
                  "alert": "Problem",
                  "reason": "Reason",
                  "Value": "Since",
                  "owner": "Owner",
                  "runbook": "Runbook",
                  "detail": "Detail",
                  "place": "Where",
                  "cluster": "Cluster",
                  "job": "Job"
                }
              }
            }
          ],
          "title": "Pools in trouble",
          "description": "Under Where are the proxy, the shard, the server and the pod.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 11,
          "gridPos": {
            "x": 0,
            "y": 8,
            "w": 24,
            "h": 7
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(\n  sum by (check, reason) (\n    max by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server) (\n      sum by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n        group by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n      )\n    )\n  )\n  or (\n    max by (check, reason) (\n      driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", target=~\"$proxy\"}\n    ) * 0\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "topk(10, (\n  sum by (check, reason) (\n    max by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server) (\n      sum by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n        group by (cluster, job, check, reason, target, severity, proxy, pool, shard, redis_server, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", target=~\"$proxy\", proxy=~\"$proxy\", pool=~\"$pool\"}\n      )\n    )\n  )\n  or (\n    max by (check, reason) (\n      driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"proxy-misrouted|proxy-failing\", target=~\"$proxy\"}\n    ) * 0\n  )\n) > 0)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{check}} {{reason}}"
            }
          ],
          "title": "Findings by reason",
          "description": "A gap in \"all\" is a time when nothing could be checked.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 12,
          "gridPos": {
            "x": 0,
            "y": 15,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 0.01,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "percentunit",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "max(\n  max by (cluster, job, proxy, pool, shard) (\n    rate(\n      driftwatch_twemproxy_slave_rw_using_master_seconds_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "highest"
            },
            {
              "expr": "topk(10, max by (cluster, job, proxy, pool, shard) (\n  rate(\n    driftwatch_twemproxy_slave_rw_using_master_seconds_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n  )\n) > 0)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{proxy}} {{pool}} {{shard}} {{cluster}}"
            }
          ],
          "title": "Time on the master",
          "description": "The share of the time that a slaves-rw pool pointed at a master.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 13,
          "gridPos": {
            "x": 8,
            "y": 15,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(\n  max by (cluster, job, proxy, proxy_pod) (\n    driftwatch_twemproxy_stats_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\"}\n  ) == bool 0\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "topk(10, (\n  max by (cluster, job, proxy, proxy_pod) (\n    driftwatch_twemproxy_stats_up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\"}\n  ) == bool 0\n) > 0)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{proxy}} {{proxy_pod}} {{cluster}}"
            }
          ],
          "title": "Proxies that cannot be read",
          "description": "Processes whose statistics port does not answer.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 14,
          "gridPos": {
            "x": 16,
            "y": 15,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 15,
          "panels": [],
          "title": "Errors",
          "gridPos": {
            "x": 0,
            "y": 23,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "reqps",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, proxy_pod, track) (\n    rate(\n      driftwatch_twemproxy_forward_errors_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{proxy}} {{pool}} {{cluster}}"
            }
          ],
          "title": "Failed requests",
          "description": "Requests that twemproxy answered with an error of its own. An error from Redis, such as READONLY, is not one.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 16,
          "gridPos": {
            "x": 0,
            "y": 24,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "reqps",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(\n  sum by (cluster, job, proxy, proxy_pod) (\n    max by (cluster, job, proxy, pool, proxy_pod, track) (\n      rate(\n        driftwatch_twemproxy_forward_errors_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n      )\n    )\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "topk(10, sum by (cluster, job, proxy, proxy_pod) (\n  max by (cluster, job, proxy, pool, proxy_pod, track) (\n    rate(\n      driftwatch_twemproxy_forward_errors_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n) > 0)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{proxy}} {{proxy_pod}} {{cluster}}"
            }
          ],
          "title": "Failed requests by pod",
          "description": "Only pods with failures have a line.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 17,
          "gridPos": {
            "x": 8,
            "y": 24,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "ops",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(\n  sum by (cluster, job, proxy, pool, shard) (\n    (\n      max by (cluster, job, proxy, pool, server, shard) (\n        driftwatch_twemproxy_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}\n      )\n      * on (cluster, job, proxy, pool, server) group_left () sum by (cluster, job, proxy, pool, server) (\n        max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n          rate(\n            driftwatch_twemproxy_server_errors_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n          )\n        )\n        + max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n          rate(\n            driftwatch_twemproxy_server_timeouts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n          )\n        )\n        + max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n          rate(\n            driftwatch_twemproxy_server_eofs_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n          )\n        )\n      )\n    )\n    or label_replace(\n      sum by (cluster, job, proxy, pool, server) (\n        max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n          rate(\n            driftwatch_twemproxy_server_errors_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n          )\n        )\n        + max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n          rate(\n            driftwatch_twemproxy_server_timeouts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n          )\n        )\n        + max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n          rate(\n            driftwatch_twemproxy_server_eofs_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n          )\n        )\n      )\n      unless on (cluster, job, proxy, pool, server) max by (cluster, job, proxy, pool, server, shard) (\n        driftwatch_twemproxy_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}\n      ),\n      \"shard\", \"$1\", \"server\", \"(.*)\"\n    )\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool, shard) (\n  (\n    max by (cluster, job, proxy, pool, server, shard) (\n      driftwatch_twemproxy_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}\n    )\n    * on (cluster, job, proxy, pool, server) group_left () sum by (cluster, job, proxy, pool, server) (\n      max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n        rate(\n          driftwatch_twemproxy_server_errors_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n        )\n      )\n      + max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n        rate(\n          driftwatch_twemproxy_server_timeouts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n        )\n      )\n      + max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n        rate(\n          driftwatch_twemproxy_server_eofs_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n        )\n      )\n    )\n  )\n  or label_replace(\n    sum by (cluster, job, proxy, pool, server) (\n      max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n        rate(\n          driftwatch_twemproxy_server_errors_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n        )\n      )\n      + max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n        rate(\n          driftwatch_twemproxy_server_timeouts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n        )\n      )\n      + max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n        rate(\n          driftwatch_twemproxy_server_eofs_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n        )\n      )\n    )\n    unless on (cluster, job, proxy, pool, server) max by (cluster, job, proxy, pool, server, shard) (\n      driftwatch_twemproxy_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}\n    ),\n    \"shard\", \"$1\", \"server\", \"(.*)\"\n  )\n) > 0)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{proxy}} {{pool}} {{shard}} {{cluster}}"
            }
          ],
          "title": "Server failures by shard",
          "description": "Errors, timeouts and closed connections. Only shards with failures have a line.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 18,
          "gridPos": {
            "x": 16,
            "y": 24,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "ops",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n    rate(\n      driftwatch_twemproxy_server_errors_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "errors: {{proxy}} {{pool}} {{cluster}}"
            },
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n    rate(\n      driftwatch_twemproxy_server_timeouts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "timeouts: {{proxy}} {{pool}} {{cluster}}"
            },
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n    rate(\n      driftwatch_twemproxy_server_eofs_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "C",
              "range": true,
              "instant": false,
              "legendFormat": "closed: {{proxy}} {{pool}} {{cluster}}"
            },
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, proxy_pod, track) (\n    rate(\n      driftwatch_twemproxy_server_ejections_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "D",
              "range": true,
              "instant": false,
              "legendFormat": "ejections: {{proxy}} {{pool}} {{cluster}}"
            }
          ],
          "title": "Server connections lost",
          "description": "By cause, with the ejections that followed.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 19,
          "gridPos": {
            "x": 0,
            "y": 32,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "ops",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, proxy_pod, track) (\n    rate(\n      driftwatch_twemproxy_client_errors_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "errors: {{proxy}} {{pool}} {{cluster}}"
            },
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, proxy_pod, track) (\n    rate(\n      driftwatch_twemproxy_client_eofs_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "closed: {{proxy}} {{pool}} {{cluster}}"
            }
          ],
          "title": "Client connections ended",
          "description": "Closed by the client, or by an error.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 20,
          "gridPos": {
            "x": 12,
            "y": 32,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 21,
          "panels": [],
          "title": "Traffic",
          "gridPos": {
            "x": 0,
            "y": 40,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "reqps",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n    rate(\n      driftwatch_twemproxy_server_requests_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "requests: {{proxy}} {{pool}} {{cluster}}"
            },
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n    rate(\n      driftwatch_twemproxy_server_responses_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "responses: {{proxy}} {{pool}} {{cluster}}"
            }
          ],
          "title": "Requests",
          "description": "Requests sent to the servers, and their responses.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 22,
          "gridPos": {
            "x": 0,
            "y": 41,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "reqps",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool, shard) (\n  (\n    max by (cluster, job, proxy, pool, server, shard) (\n      driftwatch_twemproxy_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}\n    )\n    * on (cluster, job, proxy, pool, server) group_left () sum by (cluster, job, proxy, pool, server) (\n      max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n        rate(\n          driftwatch_twemproxy_server_requests_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n        )\n      )\n    )\n  )\n  or label_replace(\n    sum by (cluster, job, proxy, pool, server) (\n      max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n        rate(\n          driftwatch_twemproxy_server_requests_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n        )\n      )\n    )\n    unless on (cluster, job, proxy, pool, server) max by (cluster, job, proxy, pool, server, shard) (\n      driftwatch_twemproxy_server_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}\n    ),\n    \"shard\", \"$1\", \"server\", \"(.*)\"\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{proxy}} {{pool}} {{shard}} {{cluster}}"
            }
          ],
          "title": "Requests by shard",
          "description": "The logical shards, added up by the Redis shard behind them, for the ten busiest.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 23,
          "gridPos": {
            "x": 8,
            "y": 41,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1024,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "Bps",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n    rate(\n      driftwatch_twemproxy_server_request_bytes_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "requests: {{proxy}} {{pool}} {{cluster}}"
            },
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n    rate(\n      driftwatch_twemproxy_server_response_bytes_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "responses: {{proxy}} {{pool}} {{cluster}}"
            }
          ],
          "title": "Bytes",
          "description": "The size of the requests and responses.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 24,
          "gridPos": {
            "x": 16,
            "y": 41,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, proxy_pod, track) (\n    driftwatch_twemproxy_client_connections{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "clients: {{proxy}} {{pool}} {{cluster}}"
            },
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n    driftwatch_twemproxy_server_connections{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "servers: {{proxy}} {{pool}} {{cluster}}"
            }
          ],
          "title": "Connections",
          "description": "Open connections from clients and to servers.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 25,
          "gridPos": {
            "x": 0,
            "y": 49,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n    driftwatch_twemproxy_server_in_queue_requests{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "to send: {{proxy}} {{pool}} {{cluster}}"
            },
            {
              "expr": "topk(10, sum by (cluster, job, proxy, pool) (\n  max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n    driftwatch_twemproxy_server_out_queue_requests{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "sent: {{proxy}} {{pool}} {{cluster}}"
            }
          ],
          "title": "Queues",
          "description": "Requests that wait to be sent, or for a response.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 26,
          "gridPos": {
            "x": 12,
            "y": 49,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "row",
          "collapsed": true,
          "id": 27,
          "panels": [
            {
              "type": "table",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "frameIndex": 0,
                "showHeader": true,
                "showTypeIcons": false,
                "footer": {
                  "show": false,
                  "reducer": [],
                  "countRows": false
                },
                "cellHeight": "sm"
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "align": "auto",
                    "inspect": false,
                    "filterable": true
                  },
                  "unit": "string",
                  "noValue": "Unknown"
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": ".*"
                    },
                    "properties": [
                      {
                        "id": "noValue",
                        "value": " "
                      }
                    ]
                  },
                  {
                    "matcher": {
                      "id": "byName",
                      "options": "Cluster"
                    },
                    "properties": [
                      {
                        "id": "custom.width",
                        "value": 110
                      }
                    ]
                  },
                  {
                    "matcher": {
                      "id": "byName",
                      "options": "Job"
                    },
                    "properties": [
                      {
                        "id": "custom.width",
                        "value": 130
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "max by (cluster, job, proxy, pool, intent, track, shard, redis_server) (\n  driftwatch_twemproxy_backend_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "instant": true,
                  "range": false,
                  "format": "table"
                }
              ],
              "transformations": [
                {
                  "id": "organize",
                  "options": {
                    "excludeByName": {
                      "Time": true,
                      "Value": true
                    },
                    "indexByName": {
                      "proxy": 0,
                      "pool": 1,
                      "intent": 2,
                      "shard": 3,
                      "redis_server": 4,
                      "track": 5,
                      "cluster": 6,
                      "job": 7
                    },
                    "renameByName": {
                      "proxy": "Proxy",
                      "pool": "Pool",
                      "intent": "Meant for",
                      "shard": "Shard",
                      "redis_server": "Server",
                      "track": "Track",
                      "cluster": "Cluster",
                      "job": "Job"
                    }
                  }
                }
              ],
              "title": "Where each pool points",
              "description": "A pool that cannot be checked has no rows.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 28,
              "gridPos": {
                "x": 0,
                "y": 58,
                "w": 24,
                "h": 8
              }
            }
          ],
          "title": "Routes",
          "gridPos": {
            "x": 0,
            "y": 57,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "row",
          "collapsed": true,
          "id": 29,
          "panels": [
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never"
                  },
                  "unit": "reqps",
                  "min": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "avg by (cluster, job, proxy, track) (\n  sum by (cluster, job, proxy, track, proxy_pod) (\n    max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n      rate(\n        driftwatch_twemproxy_server_requests_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n      )\n    )\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{proxy}} {{track}} {{cluster}}"
                }
              ],
              "title": "Requests per pod",
              "description": "The average of each track's pods.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 30,
              "gridPos": {
                "x": 0,
                "y": 59,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 0.01,
                    "lineWidth": 2,
                    "showPoints": "never"
                  },
                  "unit": "percentunit",
                  "min": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "sum by (cluster, job, proxy, track) (\n  max by (cluster, job, proxy, pool, proxy_pod, track) (\n    rate(\n      driftwatch_twemproxy_forward_errors_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n    )\n  )\n)\n/ (\n  sum by (cluster, job, proxy, track) (\n    max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n      rate(\n        driftwatch_twemproxy_server_requests_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n      )\n    )\n  ) > 0\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{proxy}} {{track}} {{cluster}}"
                }
              ],
              "title": "Share of requests that fail",
              "description": "Failed requests per request sent, in each track.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 31,
              "gridPos": {
                "x": 8,
                "y": 59,
                "w": 8,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1,
                    "lineWidth": 2,
                    "showPoints": "never"
                  },
                  "unit": "ops",
                  "min": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "avg by (cluster, job, proxy, track) (\n  sum by (cluster, job, proxy, track, proxy_pod) (\n    max by (cluster, job, proxy, pool, server, proxy_pod, track) (\n      rate(\n        driftwatch_twemproxy_server_timeouts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\", pool=~\"$pool\"}[$__rate_interval]\n      )\n    )\n  )\n)",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{proxy}} {{track}} {{cluster}}"
                }
              ],
              "title": "Timeouts per pod",
              "description": "The average of each track's pods.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 32,
              "gridPos": {
                "x": 16,
                "y": 59,
                "w": 8,
                "h": 8
              }
            }
          ],
          "title": "Main beside canary",
          "gridPos": {
            "x": 0,
            "y": 58,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "row",
          "collapsed": true,
          "id": 33,
          "panels": [
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 0.1,
                    "lineWidth": 2,
                    "showPoints": "never"
                  },
                  "unit": "short",
                  "min": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "topk(10, sum by (cluster, namespace, pod) (\n  max by (cluster, namespace, pod, container) (\n    rate(container_cpu_usage_seconds_total{cluster=~\"$cluster\", container=~\"$proxy_container\"}[$__rate_interval])\n    and on (namespace, pod) max by (cluster, job, namespace, pod) (\n      label_replace(\n        label_replace(\n          driftwatch_twemproxy_pod_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\"},\n          \"namespace\", \"$1\", \"proxy_namespace\", \"(.*)\"\n        ),\n        \"pod\", \"$1\", \"proxy_pod\", \"(.*)\"\n      )\n    )\n  )\n))",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{namespace}} {{pod}} {{cluster}}"
                }
              ],
              "title": "CPU",
              "description": "Cores used by the proxy's container in each pod that its selector finds, for the ten highest. Needs the kubelet's container metrics.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 34,
              "gridPos": {
                "x": 0,
                "y": 60,
                "w": 12,
                "h": 8
              }
            },
            {
              "type": "timeseries",
              "transparent": false,
              "repeatDirection": "h",
              "options": {
                "legend": {
                  "displayMode": "list",
                  "placement": "bottom",
                  "showLegend": true,
                  "calcs": []
                },
                "tooltip": {
                  "mode": "multi",
                  "sort": "desc"
                }
              },
              "fieldConfig": {
                "defaults": {
                  "custom": {
                    "axisSoftMax": 1024,
                    "lineWidth": 2,
                    "showPoints": "never"
                  },
                  "unit": "bytes",
                  "min": 0
                },
                "overrides": [
                  {
                    "matcher": {
                      "id": "byRegexp",
                      "options": "/^(all|highest|lowest)$/"
                    },
                    "properties": [
                      {
                        "id": "color",
                        "value": {
                          "mode": "fixed",
                          "fixedColor": "#8e8e8e"
                        }
                      }
                    ]
                  }
                ]
              },
              "targets": [
                {
                  "expr": "topk(10, sum by (cluster, namespace, pod) (\n  max by (cluster, namespace, pod, container) (\n    container_memory_working_set_bytes{cluster=~\"$cluster\", container=~\"$proxy_container\"}\n    and on (namespace, pod) max by (cluster, job, namespace, pod) (\n      label_replace(\n        label_replace(\n          driftwatch_twemproxy_pod_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", proxy=~\"$proxy\"},\n          \"namespace\", \"$1\", \"proxy_namespace\", \"(.*)\"\n        ),\n        \"pod\", \"$1\", \"proxy_pod\", \"(.*)\"\n      )\n    )\n  )\n))",
                  "datasource": {
                    "type": "prometheus",
                    "uid": "${datasource}"
                  },
                  "refId": "A",
                  "range": true,
                  "instant": false,
                  "legendFormat": "{{namespace}} {{pod}} {{cluster}}"
                }
              ],
              "title": "Memory",
              "description": "The working set of the proxy's container in each pod that its selector finds, for the ten highest. Needs the kubelet's container metrics.",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "id": 35,
              "gridPos": {
                "x": 12,
                "y": 60,
                "w": 12,
                "h": 8
              }
            }
          ],
          "title": "Sidecar containers",
          "gridPos": {
            "x": 0,
            "y": 59,
            "w": 24,
            "h": 1
          }
        }
      ]
    }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: driftwatch-dashboard-workspaces
  namespace: driftwatch
  labels:
    app.kubernetes.io/component: dashboard
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
    grafana_dashboard: "1"
data:
  driftwatch-workspaces.json: |
    {
      "timezone": "browser",
      "editable": false,
      "graphTooltip": 1,
      "fiscalYearStartMonth": 0,
      "schemaVersion": 39,
      "templating": {
        "list": [
          {
            "type": "datasource",
            "name": "datasource",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Data source",
            "query": "prometheus",
            "current": {
              "text": "default",
              "value": "default"
            }
          },
          {
            "type": "query",
            "name": "job",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Job",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(up{job=~\".*driftwatch.*\"}, job)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".+",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "instance",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Instance",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_build_info{job=~\"$job\", job=~\".*driftwatch.*\"}, instance)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".+",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "cluster",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Cluster",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(up{job=~\"$job\", job=~\".*driftwatch.*\"}, cluster)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "workspace_cluster",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Workspace cluster",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_workspace_series_omitted{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}, workspace_cluster)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "query",
            "name": "platform",
            "skipUrlSync": false,
            "multi": true,
            "allowCustomValue": true,
            "includeAll": true,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Platform",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "query": "label_values(driftwatch_workspace_starts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\"}, platform)",
            "refresh": 2,
            "sort": 7,
            "allValue": ".*",
            "current": {
              "text": "All",
              "value": "$__all"
            }
          },
          {
            "type": "textbox",
            "name": "team_label",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Team label",
            "query": "team",
            "current": {
              "text": "team",
              "value": "team"
            }
          },
          {
            "type": "textbox",
            "name": "price_cpu",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Price: Core-hour",
            "query": "0.03",
            "current": {
              "text": "0.03",
              "value": "0.03"
            }
          },
          {
            "type": "textbox",
            "name": "price_gpu",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Price: GPU-hour",
            "query": "1",
            "current": {
              "text": "1",
              "value": "1"
            }
          },
          {
            "type": "textbox",
            "name": "price_memory",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Price: Memory GiB-hour",
            "query": "0.004",
            "current": {
              "text": "0.004",
              "value": "0.004"
            }
          },
          {
            "type": "textbox",
            "name": "price_storage",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "label": "Price: Storage GiB-hour",
            "query": "0.00014",
            "current": {
              "text": "0.00014",
              "value": "0.00014"
            }
          },
          {
            "type": "constant",
            "name": "runbooks",
            "skipUrlSync": false,
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "hide": 2,
            "query": "http://localhost:10180/runbooks/"
          }
        ]
      },
      "annotations": {},
      "title": "driftwatch / Workspaces",
      "uid": "driftwatch-workspaces",
      "description": "Workspaces that do not start, have broken or have leaked, and what they cost.",
      "tags": [
        "driftwatch"
      ],
      "time": {
        "from": "now-6h",
        "to": "now"
      },
      "refresh": "1m",
      "links": [
        {
          "title": "driftwatch",
          "type": "dashboards",
          "icon": "",
          "tooltip": "",
          "tags": [
            "driftwatch"
          ],
          "asDropdown": false,
          "targetBlank": false,
          "includeVars": true,
          "keepTime": true
        }
      ],
      "panels": [
        {
          "type": "row",
          "collapsed": false,
          "id": 1,
          "panels": [],
          "title": "Is it all right?",
          "gridPos": {
            "x": 0,
            "y": 0,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, workspace_cluster) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, cause, platform, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage\", reason=~\"node|image|capacity|volume|admission|starts\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage\", reason=~\"node|image|capacity|volume|admission|starts\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage\", reason=~\"node|image|capacity|volume|admission|starts\", target=~\"$workspace_cluster\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage\", reason=~\"node|image|capacity|volume|admission|starts\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Outages",
          "description": "A node with many workspaces is lost, or breaks most starts. Most starts with one image, or from one registry, fail. Most starts that need a resource find no node, and none is coming. Most starts that need a storage class wait for their volume. One webhook or policy refuses most pods. Most starts of a platform fail, with no shared cause in sight.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 2,
          "gridPos": {
            "x": 0,
            "y": 1,
            "w": 3,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, platform, workspace_namespace, workspace_id, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace\", reason=~\"untracked|stopped\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace\", reason=~\"untracked|stopped\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace\", reason=~\"untracked|stopped\", target=~\"$workspace_cluster\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace\", reason=~\"untracked|stopped\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Orphans",
          "description": "The platform has no record of a workspace that has objects. The platform says that a running workspace is stopped.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 3,
          "gridPos": {
            "x": 3,
            "y": 1,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  (\n    sum(\n      max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n        sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n          group by (cluster, job, check, reason, target, severity, workspace_cluster, platform, workspace_namespace, workspace_id, node, instance) (\n            driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-backup\", reason=~\"failed|node-lost|slow|node-unreachable\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n          )\n          or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-backup\", reason=~\"failed|node-lost|slow|node-unreachable\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n      )\n    ) > 0\n  )\n  * on () group_left (severity) (\n    group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-backup\", reason=~\"failed|node-lost|slow|node-unreachable\", target=~\"$workspace_cluster\", severity=\"critical\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-backup\", reason=~\"failed|node-lost|slow|node-unreachable\", target=~\"$workspace_cluster\", severity=\"critical\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n    )\n    or on () group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-backup\", reason=~\"failed|node-lost|slow|node-unreachable\", target=~\"$workspace_cluster\", severity=\"warning\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-backup\", reason=~\"failed|node-lost|slow|node-unreachable\", target=~\"$workspace_cluster\", severity=\"warning\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n    )\n  )\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-backup\", reason=~\"failed|node-lost|slow|node-unreachable\", target=~\"$workspace_cluster\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-backup\", reason=~\"failed|node-lost|slow|node-unreachable\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": "{{severity}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "warning"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "orange"
                        }
                      ]
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "info"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "blue"
                        }
                      ]
                    }
                  }
                ]
              }
            ]
          },
          "title": "Backups in trouble",
          "description": "A backup failed. The node disappeared before the backup was done. A backup is not done after `grace.backup`. Work that is not backed up is on a node that has not been ready for `grace.terminating`.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 4,
          "gridPos": {
            "x": 7,
            "y": 1,
            "w": 3,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  (\n    sum(\n      max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n        sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n          group by (cluster, job, check, reason, target, severity, workspace_cluster, platform, workspace_namespace, workspace_id, instance) (\n            driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"post-start\", reason=~\"timeout|killed|failed|unknown|hung\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n          )\n          or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"post-start\", reason=~\"timeout|killed|failed|unknown|hung\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n      )\n    ) > 0\n  )\n  * on () group_left (severity) (\n    group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"post-start\", reason=~\"timeout|killed|failed|unknown|hung\", target=~\"$workspace_cluster\", severity=\"warning\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"post-start\", reason=~\"timeout|killed|failed|unknown|hung\", target=~\"$workspace_cluster\", severity=\"warning\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n    )\n    or on () group by (severity) (\n      driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"post-start\", reason=~\"timeout|killed|failed|unknown|hung\", target=~\"$workspace_cluster\", severity=\"info\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"post-start\", reason=~\"timeout|killed|failed|unknown|hung\", target=~\"$workspace_cluster\", severity=\"info\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n    )\n  )\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"post-start\", reason=~\"timeout|killed|failed|unknown|hung\", target=~\"$workspace_cluster\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"post-start\", reason=~\"timeout|killed|failed|unknown|hung\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": "{{severity}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "critical"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "red"
                        }
                      ]
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "info"
                },
                "properties": [
                  {
                    "id": "thresholds",
                    "value": {
                      "mode": "absolute",
                      "steps": [
                        {
                          "value": null,
                          "color": "#8e8e8e"
                        },
                        {
                          "value": 0,
                          "color": "green"
                        },
                        {
                          "value": 1,
                          "color": "blue"
                        }
                      ]
                    }
                  }
                ]
              }
            ]
          },
          "title": "Failed or hung hooks",
          "description": "A postStart hook timed out. A postStart hook was killed. A postStart hook ended in an error. A postStart hook failed with no cause given. A postStart hook has not returned after `grace.postStart`.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 5,
          "gridPos": {
            "x": 10,
            "y": 1,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, platform, workspace_namespace, workspace_id, workspace_pod, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"stuck-terminating\", reason=~\"node-unreachable|post-start|finalizer|unknown\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"stuck-terminating\", reason=~\"node-unreachable|post-start|finalizer|unknown\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"stuck-terminating\", reason=~\"node-unreachable|post-start|finalizer|unknown\", target=~\"$workspace_cluster\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"stuck-terminating\", reason=~\"node-unreachable|post-start|finalizer|unknown\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Pods stuck terminating",
          "description": "A pod cannot terminate, because its node is not ready. A postStart hook stops a pod from terminating. A finalizer holds a deleted pod. A pod stays in Terminating for no visible reason.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 6,
          "gridPos": {
            "x": 14,
            "y": 1,
            "w": 3,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, platform, workspace_namespace, workspace_id, expected_node, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"cleanup-blocked\", reason=~\"job-failed|wrong-node|node-unavailable|stuck\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"cleanup-blocked\", reason=~\"job-failed|wrong-node|node-unavailable|stuck\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"cleanup-blocked\", reason=~\"job-failed|wrong-node|node-unavailable|stuck\", target=~\"$workspace_cluster\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"cleanup-blocked\", reason=~\"job-failed|wrong-node|node-unavailable|stuck\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Blocked cleanups",
          "description": "A cleanup Job has failed. A cleanup Job is bound to another node than its volume's. A cleanup Job's node is cordoned, not ready or gone. A cleanup does not finish, for another reason.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 7,
          "gridPos": {
            "x": 17,
            "y": 1,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, platform, workspace_namespace, workspace_id, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"stuck-workspace\", reason=~\"volume|unschedulable|quota|admission|provisioner|image|starting|stopping|deleting|no-pod|failed\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"stuck-workspace\", reason=~\"volume|unschedulable|quota|admission|provisioner|image|starting|stopping|deleting|no-pod|failed\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"stuck-workspace\", reason=~\"volume|unschedulable|quota|admission|provisioner|image|starting|stopping|deleting|no-pod|failed\", target=~\"$workspace_cluster\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"stuck-workspace\", reason=~\"volume|unschedulable|quota|admission|provisioner|image|starting|stopping|deleting|no-pod|failed\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Stuck workspaces",
          "description": "A start waits for a volume. No node fits the pod of a start. A quota refuses the pod of a start. A webhook or policy refuses the pod of a start. No provisioner takes a Coder build. A start cannot pull an image. A start has not finished after `grace.start`, for another cause. A stop has not deleted the pod after `grace.stop`. A deletion has not removed the pod after `grace.stop`. The platform says that a workspace runs, but it has no pod. A failed or cancelled Coder build has left pods.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 8,
          "gridPos": {
            "x": 21,
            "y": 1,
            "w": 3,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, platform, workspace_namespace, workspace_id, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"failed-start\", reason=~\"volume|unschedulable|quota|admission|image|crash|timeout|unknown\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"failed-start\", reason=~\"volume|unschedulable|quota|admission|image|crash|timeout|unknown\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"failed-start\", reason=~\"volume|unschedulable|quota|admission|image|crash|timeout|unknown\", target=~\"$workspace_cluster\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"failed-start\", reason=~\"volume|unschedulable|quota|admission|image|crash|timeout|unknown\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "blue"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Failed starts",
          "description": "The platform gave up on a start that waited for a volume. It gave up on one that no node fitted. It gave up on one that a quota refused. It gave up on one that a webhook or policy refused. It gave up on one whose image could not be pulled. It gave up on one whose container kept failing. It gave up on one that took too long, for another cause. It gave up, and nothing tells why.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 9,
          "gridPos": {
            "x": 0,
            "y": 4,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, platform, workspace_namespace, workspace_id, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"broken-workspace\", reason=~\"crash-loop|out-of-memory|evicted|node-unreachable|agent\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"broken-workspace\", reason=~\"crash-loop|out-of-memory|evicted|node-unreachable|agent\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"broken-workspace\", reason=~\"crash-loop|out-of-memory|evicted|node-unreachable|agent\", target=~\"$workspace_cluster\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"broken-workspace\", reason=~\"crash-loop|out-of-memory|evicted|node-unreachable|agent\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Broken workspaces",
          "description": "A container of a running workspace keeps crashing. A container keeps being killed for want of memory. A running workspace's pod was evicted, and not replaced. A running workspace's node is not ready, or gone. A Coder workspace's pod runs, but its agent is not connected.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 10,
          "gridPos": {
            "x": 4,
            "y": 4,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, platform, workspace_namespace, workspace_id, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"overdue-workspace\", reason=~\"idle|too-old|expired\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"overdue-workspace\", reason=~\"idle|too-old|expired\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"overdue-workspace\", reason=~\"idle|too-old|expired\", target=~\"$workspace_cluster\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"overdue-workspace\", reason=~\"idle|too-old|expired\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Overdue workspaces",
          "description": "A workspace has not been used for `maxIdle`. A workspace has run for more than `maxAge`. A workspace still runs `grace.stop` after the platform's own deadline.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 11,
          "gridPos": {
            "x": 8,
            "y": 4,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, platform, workspace_namespace, workspace_id, persistentvolumeclaim, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"volume-at-risk\", reason=~\"being-deleted\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"volume-at-risk\", reason=~\"being-deleted\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"volume-at-risk\", reason=~\"being-deleted\", target=~\"$workspace_cluster\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"volume-at-risk\", reason=~\"being-deleted\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Volumes at risk",
          "description": "A claim that a live workspace mounts is being deleted.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 12,
          "gridPos": {
            "x": 12,
            "y": 4,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, platform, workspace_namespace, workspace_id, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"scheduled-backup\", reason=~\"failed|blocked|missed\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"scheduled-backup\", reason=~\"failed|blocked|missed\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"scheduled-backup\", reason=~\"failed|blocked|missed\", target=~\"$workspace_cluster\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"scheduled-backup\", reason=~\"failed|blocked|missed\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Scheduled backups in trouble",
          "description": "A workspace's last scheduled backup failed. A backup Job has not been able to run for `grace.start`. A stopped workspace got no backup, though others that stopped later did.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 13,
          "gridPos": {
            "x": 16,
            "y": 4,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "stat",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "targets": [
            {
              "expr": "(\n  sum(\n    max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, platform, workspace_namespace, persistentvolumeclaim, persistentvolume, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-storage\", reason=~\"unused-claim|released-volume\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-storage\", reason=~\"unused-claim|released-volume\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      )\n    )\n  ) > 0\n)\nor on () (\n  (\n    (\n      min(\n        max by (cluster, job) (\n          driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n        )\n      ) > 0\n    ) * 0\n  )\n  unless on () (\n    max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n    unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n  )\n  unless on () (\n    driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-storage\", reason=~\"unused-claim|released-volume\", target=~\"$workspace_cluster\", state=\"unknown\"}\n    unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-storage\", reason=~\"unused-claim|released-volume\", target=~\"$workspace_cluster\"}\n  )\n)\nor on () vector(-1)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "legendFormat": ""
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "noValue": "Unknown",
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "-1": {
                      "text": "Unknown",
                      "color": "#8e8e8e"
                    }
                  }
                }
              ],
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 0,
                    "color": "green"
                  },
                  {
                    "value": 1,
                    "color": "blue"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              }
            },
            "overrides": []
          },
          "title": "Storage that nobody uses",
          "description": "A common claim is in a namespace with no workspace. A volume that was a workspace's has been Released for `grace.storage`.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 14,
          "gridPos": {
            "x": 20,
            "y": 4,
            "w": 4,
            "h": 3
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 15,
          "panels": [],
          "title": "Findings",
          "gridPos": {
            "x": 0,
            "y": 7,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "table",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": [],
              "countRows": false
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              },
              "unit": "string",
              "noValue": "Unknown"
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": ".*"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": " "
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Culprit"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 250
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Severity"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 90
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "value",
                        "options": {
                          "critical": {
                            "color": "red"
                          },
                          "warning": {
                            "color": "orange"
                          },
                          "info": {
                            "color": "blue"
                          }
                        }
                      }
                    ]
                  },
                  {
                    "id": "custom.cellOptions",
                    "value": {
                      "type": "color-text"
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Problem"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 245
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Reason"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 170
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Since"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 125
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Owner"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Runbook"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 90
                  },
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Runbook",
                        "url": "${runbooks:raw}${__value.raw}.md"
                      }
                    ]
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "regex",
                        "options": {
                          "pattern": ".+",
                          "result": {
                            "text": "Runbook"
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Detail"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 80
                  },
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Detail",
                        "url": "/d/driftwatch-${__value.raw}${__url_time_range}&${datasource:queryparam}&${job:queryparam}&${cluster:queryparam}"
                      }
                    ]
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "regex",
                        "options": {
                          "pattern": ".+",
                          "result": {
                            "text": "Detail"
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Cluster"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Job"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 130
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Since"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "dateTimeFromNow"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "min by (cluster, job, culprit, severity, alert, reason, place, owner, runbook, rank, detail) (\n  label_join(label_replace(\n    label_replace(\n      label_replace(\n        label_replace(\n          label_replace(\n            label_replace(\n              label_replace(\n                label_replace(\n                  label_replace(\n                    label_replace(\n                      label_replace(\n                        label_replace(\n                          label_replace(\n                            label_replace(\n                              label_replace(\n                                label_replace(\n                                  label_replace(\n                                    (\n                                      min by (cluster, job, culprit, severity, alert, reason, place, owner, workspace_cluster, platform, node, redis_group, shard, proxy, pool) (\n                                        driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n                                      ) * 1000\n                                    )\n                                    or (\n                                      (\n                                        label_replace(\n                                          max by (cluster, job, reason, place) (\n                                            label_replace(\n                                              label_replace(\n                                                driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"},\n                                                \"reason\", \"$1\", \"check\", \"(.*)\"\n                                              ),\n                                              \"place\", \"$1\", \"target\", \"(.*)\"\n                                            )\n                                          ),\n                                          \"culprit\", \"More: see the status page\", \"job\", \"(.*)\"\n                                        ) * 0\n                                      ) + -1\n                                    ),\n                                    \"runbook\", \"$1\", \"alert\", \"(.*)\"\n                                  ),\n                                  \"rank\", \"1\", \"severity\", \"critical\"\n                                ),\n                                \"rank\", \"2\", \"severity\", \"warning\"\n                              ),\n                              \"rank\", \"3\", \"severity\", \"info\"\n                            ),\n                            \"rank\", \"0\", \"alert\", \"WorkspaceOutage\"\n                          ),\n                          \"detail\", \"workspaces?\", \"alert\", \"WorkspaceOrphaned|WorkspaceBackupFailed|WorkspaceBackupSlow|WorkspaceBackupAtRisk|WorkspacePostStartFailing|WorkspacePostStartHung|WorkspaceStuckTerminating|WorkspaceCleanupBlocked|WorkspaceStuck|WorkspaceStartFailed|WorkspaceBroken|WorkspaceOverdue|WorkspaceVolumeAtRisk|WorkspaceScheduledBackupFailing|WorkspaceStorageOrphaned|WorkspaceOutage\"\n                        ),\n                        \"detail\", \"nodes?\", \"alert\", \"NodeScaleDownUnprotected|NodeScaleDownPinned\"\n                      ),\n                      \"detail\", \"sentinel?\", \"alert\", \"SentinelMasterDown|SentinelNoPromotableReplica|SentinelNoQuorum|SentinelsDisagree|SentinelTwoMasters|SentinelMasterIsReplica|SentinelWritesRefused|SentinelMasterRestartedEmpty|SentinelShardFlapping|SentinelTooFewReplicas|SentinelUnexpectedSentinels|SentinelReplicaUnsynced|SentinelReplicaDegraded|SentinelNextFailoverAtRisk|SentinelServerClaimedTwice|SentinelClientsMissMaster|SentinelLoopbackAddress|SentinelShardMissing|SentinelFailover|SentinelFailoverAborted|SentinelGroupUnreachable|DriftwatchLoginFailed|SentinelReplicaDown|SentinelEventsUnheard\"\n                    ),\n                    \"detail\", \"twemproxy?\", \"alert\", \"TwemproxySlaveRwUsingMaster|TwemproxySlaveRwUsingReadOnly|TwemproxyMastersUsingReplica|TwemproxyBackendDown|TwemproxyUnknownBackend|TwemproxyDegradedReplica|TwemproxyConfigStale|TwemproxyServerEjected|TwemproxyTimeouts|TwemproxyErrors\"\n                  ),\n                  \"detail\", \"exporter?\", \"alert\", \"DriftwatchSourceDown|DriftwatchSourceFlapping|DriftwatchCheckCrashed|DriftwatchMissing|DriftwatchReplicaDown|DriftwatchReloadRejected|DriftwatchRulesOutdated|DriftwatchFindingsOmitted\"\n                ),\n                \"var_workspace_cluster\", \"var-workspace_cluster=$1&\", \"workspace_cluster\", \"([-a-zA-Z0-9_.:/]+)\"\n              ),\n              \"var_platform\", \"var-platform=$1&\", \"platform\", \"([-a-zA-Z0-9_.:/]+)\"\n            ),\n            \"var_node\", \"var-node=$1&\", \"node\", \"([-a-zA-Z0-9_.:/]+)\"\n          ),\n          \"var_redis_group\", \"var-redis_group=$1&\", \"redis_group\", \"([-a-zA-Z0-9_.:/]+)\"\n        ),\n        \"var_shard\", \"var-shard=$1&\", \"shard\", \"([-a-zA-Z0-9_.:/]+)\"\n      ),\n      \"var_proxy\", \"var-proxy=$1&\", \"proxy\", \"([-a-zA-Z0-9_.:/]+)\"\n    ),\n    \"var_pool\", \"var-pool=$1&\", \"pool\", \"([-a-zA-Z0-9_.:/]+)\"\n  ), \"detail\", \"\", \"detail\", \"var_workspace_cluster\", \"var_platform\", \"var_node\", \"var_redis_group\", \"var_shard\", \"var_proxy\", \"var_pool\")\n)\nor (\n  label_replace(label_replace(vector(-1), \"culprit\", \"Unknown: not all was checked\", \"job\", \"(.*)\"), \"rank\", \"0\", \"job\", \"(.*)\")\n  unless on () (\n    (\n      (\n        min(\n          max by (cluster, job) (\n            driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n            and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          )\n        ) > 0\n      ) * 0\n    )\n    unless on () (\n      max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n      unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n    )\n    unless on () (\n      driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", target=~\"$workspace_cluster\", state=\"unknown\"}\n      unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", target=~\"$workspace_cluster\"}\n    )\n  )\n)\nor on () label_replace(vector(-1), \"culprit\", \"None\", \"job\", \"(.*)\")",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "format": "table"
            }
          ],
          "transformations": [
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "Value",
                    "desc": true
                  }
                ]
              }
            },
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "rank"
                  }
                ]
              }
            },
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "rank": true
                },
                "indexByName": {
                  "culprit": 0,
                  "severity": 1,
                  "alert": 2,
                  "reason": 3,
                  "Value": 4,
                  "owner": 5,
                  "runbook": 6,
                  "detail": 7,
                  "place": 8,
                  "cluster": 9,
                  "job": 10
                },
                "renameByName": {
                  "culprit": "Culprit",
                  "severity": "Severity",
                  "alert": "Problem",
                  "reason": "Reason",
                  "Value": "Since",
                  "owner": "Owner",
                  "runbook": "Runbook",
                  "detail": "Detail",
                  "place": "Where",
                  "cluster": "Cluster",
                  "job": "Job"
                }
              }
            }
          ],
          "title": "Workspaces in trouble",
          "description": "The worst come first, and then the newest.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 16,
          "gridPos": {
            "x": 0,
            "y": 8,
            "w": 24,
            "h": 10
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(\n  sum by (check, reason) (\n    max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, cause, platform, workspace_namespace, workspace_id, node, workspace_pod, expected_node, persistentvolumeclaim, persistentvolume, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      )\n    )\n  )\n  or (\n    max by (check, reason) (\n      driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", target=~\"$workspace_cluster\"}\n    ) * 0\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "topk(10, (\n  sum by (check, reason) (\n    max by (cluster, job, check, reason, target, severity, workspace_cluster, platform) (\n      sum by (cluster, job, check, reason, target, severity, workspace_cluster, platform, instance) (\n        group by (cluster, job, check, reason, target, severity, workspace_cluster, cause, platform, workspace_namespace, workspace_id, node, workspace_pod, expected_node, persistentvolumeclaim, persistentvolume, instance) (\n          driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n        )\n        or driftwatch_unlisted_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n      )\n    )\n  )\n  or (\n    max by (check, reason) (\n      driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"workspace-outage|orphaned-workspace|workspace-backup|post-start|stuck-terminating|cleanup-blocked|stuck-workspace|failed-start|broken-workspace|overdue-workspace|volume-at-risk|scheduled-backup|orphaned-storage\", target=~\"$workspace_cluster\"}\n    ) * 0\n  )\n) > 0)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{check}} {{reason}}"
            }
          ],
          "title": "Findings by reason",
          "description": "A gap in \"all\" is a time when nothing could be checked.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 17,
          "gridPos": {
            "x": 0,
            "y": 18,
            "w": 24,
            "h": 8
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 18,
          "panels": [],
          "title": "Activity",
          "gridPos": {
            "x": 0,
            "y": 26,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum by (phase) (\n  max by (cluster, job, workspace_cluster, platform, phase) (\n    driftwatch_workspaces{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{phase}}"
            }
          ],
          "title": "Workspaces by phase",
          "description": "Workspaces by phase: starting, running, stopping, stopped, failed, deleting or unknown. Where a database or API serves several clusters, those that have an object in this one.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 19,
          "gridPos": {
            "x": 0,
            "y": 27,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1,
                "lineWidth": 2,
                "showPoints": "never",
                "lineInterpolation": "stepAfter"
              },
              "unit": "none",
              "min": 0,
              "decimals": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(\n  max by (cluster, job, workspace_cluster, platform, reason) (\n    floor(increase(\n      driftwatch_backup_failures_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n    ) + 0.01)\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "topk(10, max by (cluster, job, workspace_cluster, platform, reason) (\n  floor(increase(\n    driftwatch_backup_failures_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n  ) + 0.01)\n) > 0)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{workspace_cluster}} {{platform}} {{reason}} {{cluster}}"
            }
          ],
          "title": "Failed backups",
          "description": "Gitpod workspaces that stopped without a backup, as failed or node-lost. Those from before driftwatch started are not counted.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 20,
          "gridPos": {
            "x": 12,
            "y": 27,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 0.1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "short",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(\n  max by (cluster, job, workspace_cluster, platform) (\n    rate(\n      driftwatch_workspace_starts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n    )\n  )\n) * 3600",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "starts"
            },
            {
              "expr": "sum(\n  max by (cluster, job, workspace_cluster, platform, reason) (\n    rate(\n      driftwatch_workspace_start_failures_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n    )\n  )\n) * 3600",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "failed"
            }
          ],
          "title": "Starts per hour",
          "description": "Workspace pods that were created, and starts that the platform gave up.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 21,
          "gridPos": {
            "x": 0,
            "y": 35,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 0.01,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "percentunit",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum by (cluster, job, workspace_cluster, platform) (\n  max by (cluster, job, workspace_cluster, platform, reason) (\n    rate(\n      driftwatch_workspace_start_failures_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n    )\n  )\n)\n/ (\n  (\n    sum by (cluster, job, workspace_cluster, platform) (\n      max by (cluster, job, workspace_cluster, platform, reason) (\n        rate(\n          driftwatch_workspace_start_failures_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n        )\n      )\n    )\n    + max by (cluster, job, workspace_cluster, platform) (\n      rate(\n        driftwatch_workspace_start_duration_seconds_count{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n      )\n    )\n  ) > 0\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{workspace_cluster}} {{platform}} {{cluster}}"
            }
          ],
          "title": "Share of starts that failed",
          "description": "Of those that became ready or were given up. There is no value while nothing starts.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 22,
          "gridPos": {
            "x": 8,
            "y": 35,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 0.1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "s",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "histogram_quantile(0.5, sum by (le) (\n  max by (cluster, job, workspace_cluster, platform, le) (\n    rate(\n      driftwatch_workspace_start_duration_seconds_bucket{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "median"
            },
            {
              "expr": "histogram_quantile(0.95, sum by (le) (\n  max by (cluster, job, workspace_cluster, platform, le) (\n    rate(\n      driftwatch_workspace_start_duration_seconds_bucket{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n    )\n  )\n))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "95%"
            }
          ],
          "title": "Time to start",
          "description": "Time from the creation of a workspace's pod until it is first ready.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 23,
          "gridPos": {
            "x": 16,
            "y": 35,
            "w": 8,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 0.1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "short",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum(\n  max by (cluster, job, workspace_cluster, platform, reason) (\n    rate(\n      driftwatch_workspace_start_failures_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n    )\n  )\n) * 3600",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "all"
            },
            {
              "expr": "(\n  sum by (reason) (\n    max by (cluster, job, workspace_cluster, platform, reason) (\n      rate(\n        driftwatch_workspace_start_failures_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n      )\n    )\n  ) * 3600\n) > 0",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "range": true,
              "instant": false,
              "legendFormat": "{{reason}}"
            },
            {
              "expr": "(\n  sum by (reason) (\n    max by (cluster, job, workspace_cluster, platform, reason) (\n      rate(\n        driftwatch_post_start_failures_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n      )\n    )\n  ) * 3600\n) > 0",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "C",
              "range": true,
              "instant": false,
              "legendFormat": "hook: {{reason}}"
            }
          ],
          "title": "Why starts failed",
          "description": "Starts that the platform gave up, and postStart hooks that failed, per hour.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 24,
          "gridPos": {
            "x": 0,
            "y": 43,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 0.01,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "percentunit",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum by (cluster, job, workspace_cluster, platform) (\n  max by (cluster, job, workspace_cluster, platform, reason) (\n    rate(\n      driftwatch_post_start_failures_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n    )\n  )\n)\n/ (\n  max by (cluster, job, workspace_cluster, platform) (\n    rate(\n      driftwatch_workspace_starts_total{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}[$__rate_interval]\n    )\n  ) > 0\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{workspace_cluster}} {{platform}} {{cluster}}"
            }
          ],
          "title": "Share of starts with a failed hook",
          "description": "Failed hooks per start. There is no value while nothing starts.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 25,
          "gridPos": {
            "x": 12,
            "y": 43,
            "w": 12,
            "h": 8
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 26,
          "panels": [],
          "title": "What was wasted",
          "gridPos": {
            "x": 0,
            "y": 51,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "table",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": [],
              "countRows": false
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              },
              "unit": "string",
              "noValue": "Unknown"
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": ".*"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": " "
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Cost"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "short"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Core-hours"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "short"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "GPU-hours"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "short"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Memory GiB-hours"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "short"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Storage GiB-hours"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "short"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum by (team, check) (\n  label_replace(\n    sum_over_time(sum by (team, check) (\n      label_replace(\n        label_replace(\n          max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n            driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"cpu\"}\n          ),\n          \"team\", \"(no team)\", \"job\", \"(.*)\"\n        ),\n        \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n      )\n    )[$__range:$__interval])\n    * ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))\n    * $price_cpu,\n    \"resource\", \"cpu\", \"job\", \"(.*)\"\n  )\n  or label_replace(\n    sum_over_time(sum by (team, check) (\n      label_replace(\n        label_replace(\n          max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n            driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"gpu\"}\n          ),\n          \"team\", \"(no team)\", \"job\", \"(.*)\"\n        ),\n        \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n      )\n    )[$__range:$__interval])\n    * ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))\n    * $price_gpu,\n    \"resource\", \"gpu\", \"job\", \"(.*)\"\n  )\n  or label_replace(\n    (\n      sum_over_time(sum by (team, check) (\n        label_replace(\n          label_replace(\n            max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n              driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"memory\"}\n            ),\n            \"team\", \"(no team)\", \"job\", \"(.*)\"\n          ),\n          \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n        )\n      )[$__range:$__interval])\n      * ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))\n    ) / 1073741824\n    * $price_memory,\n    \"resource\", \"memory\", \"job\", \"(.*)\"\n  )\n  or label_replace(\n    (\n      sum_over_time(sum by (team, check) (\n        label_replace(\n          label_replace(\n            max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n              driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"storage\"}\n            ),\n            \"team\", \"(no team)\", \"job\", \"(.*)\"\n          ),\n          \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n        )\n      )[$__range:$__interval])\n      * ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))\n    ) / 1073741824\n    * $price_storage,\n    \"resource\", \"storage\", \"job\", \"(.*)\"\n  )\n)\nor (\n  label_replace(vector(-1), \"team\", \"Unknown: not all was checked\", \"job\", \"(.*)\")\n  unless on () (\n    (\n      (\n        min(\n          max by (cluster, job) (\n            driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n            and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          )\n        ) > 0\n      ) * 0\n    )\n    unless on () (\n      max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n      unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n    )\n    unless on () (\n      driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace|overdue-workspace|orphaned-storage\", target=~\"$workspace_cluster\", state=\"unknown\"}\n      unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace|overdue-workspace|orphaned-storage\", target=~\"$workspace_cluster\"}\n    )\n  )\n)\nor on () label_replace(vector(-1), \"team\", \"None\", \"job\", \"(.*)\")",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "format": "table"
            },
            {
              "expr": "sum_over_time(sum by (team, check) (\n  label_replace(\n    label_replace(\n      max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n        driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"cpu\"}\n      ),\n      \"team\", \"(no team)\", \"job\", \"(.*)\"\n    ),\n    \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n  )\n)[$__range:$__interval])\n* ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "instant": true,
              "range": false,
              "format": "table"
            },
            {
              "expr": "sum_over_time(sum by (team, check) (\n  label_replace(\n    label_replace(\n      max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n        driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"gpu\"}\n      ),\n      \"team\", \"(no team)\", \"job\", \"(.*)\"\n    ),\n    \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n  )\n)[$__range:$__interval])\n* ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "C",
              "instant": true,
              "range": false,
              "format": "table"
            },
            {
              "expr": "(\n  sum_over_time(sum by (team, check) (\n    label_replace(\n      label_replace(\n        max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n          driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"memory\"}\n        ),\n        \"team\", \"(no team)\", \"job\", \"(.*)\"\n      ),\n      \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n    )\n  )[$__range:$__interval])\n  * ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))\n) / 1073741824",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "D",
              "instant": true,
              "range": false,
              "format": "table"
            },
            {
              "expr": "(\n  sum_over_time(sum by (team, check) (\n    label_replace(\n      label_replace(\n        max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n          driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"storage\"}\n        ),\n        \"team\", \"(no team)\", \"job\", \"(.*)\"\n      ),\n      \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n    )\n  )[$__range:$__interval])\n  * ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))\n) / 1073741824",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "E",
              "instant": true,
              "range": false,
              "format": "table"
            }
          ],
          "transformations": [
            {
              "id": "merge",
              "options": {}
            },
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "Value #A",
                    "desc": true
                  }
                ]
              }
            },
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true
                },
                "indexByName": {
                  "team": 0,
                  "check": 1,
                  "Value #A": 2,
                  "Value #B": 3,
                  "Value #C": 4,
                  "Value #D": 5,
                  "Value #E": 6
                },
                "renameByName": {
                  "team": "Team",
                  "check": "Check",
                  "Value #A": "Cost",
                  "Value #B": "Core-hours",
                  "Value #C": "GPU-hours",
                  "Value #D": "Memory GiB-hours",
                  "Value #E": "Storage GiB-hours"
                }
              }
            }
          ],
          "title": "Waste by team",
          "description": "What orphans, overdue workspaces and unused storage held over this range, at the prices above. Accepted findings do not count.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 27,
          "gridPos": {
            "x": 0,
            "y": 52,
            "w": 24,
            "h": 8
          }
        },
        {
          "type": "table",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": [],
              "countRows": false
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              },
              "unit": "string",
              "noValue": "Unknown"
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": ".*"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": " "
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Cost"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "short"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Core-hours"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "short"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "GPU-hours"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "short"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Memory GiB-hours"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "short"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Storage GiB-hours"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "short"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum by (workspace_namespace, team, workspace_cluster) (\n  label_replace(\n    sum_over_time(sum by (workspace_namespace, team, workspace_cluster) (\n      label_replace(\n        label_replace(\n          max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n            driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"cpu\"}\n          ),\n          \"team\", \"(no team)\", \"job\", \"(.*)\"\n        ),\n        \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n      )\n    )[$__range:$__interval])\n    * ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))\n    * $price_cpu,\n    \"resource\", \"cpu\", \"job\", \"(.*)\"\n  )\n  or label_replace(\n    sum_over_time(sum by (workspace_namespace, team, workspace_cluster) (\n      label_replace(\n        label_replace(\n          max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n            driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"gpu\"}\n          ),\n          \"team\", \"(no team)\", \"job\", \"(.*)\"\n        ),\n        \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n      )\n    )[$__range:$__interval])\n    * ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))\n    * $price_gpu,\n    \"resource\", \"gpu\", \"job\", \"(.*)\"\n  )\n  or label_replace(\n    (\n      sum_over_time(sum by (workspace_namespace, team, workspace_cluster) (\n        label_replace(\n          label_replace(\n            max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n              driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"memory\"}\n            ),\n            \"team\", \"(no team)\", \"job\", \"(.*)\"\n          ),\n          \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n        )\n      )[$__range:$__interval])\n      * ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))\n    ) / 1073741824\n    * $price_memory,\n    \"resource\", \"memory\", \"job\", \"(.*)\"\n  )\n  or label_replace(\n    (\n      sum_over_time(sum by (workspace_namespace, team, workspace_cluster) (\n        label_replace(\n          label_replace(\n            max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n              driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"storage\"}\n            ),\n            \"team\", \"(no team)\", \"job\", \"(.*)\"\n          ),\n          \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n        )\n      )[$__range:$__interval])\n      * ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))\n    ) / 1073741824\n    * $price_storage,\n    \"resource\", \"storage\", \"job\", \"(.*)\"\n  )\n)\nor (\n  label_replace(vector(-1), \"workspace_namespace\", \"Unknown: not all was checked\", \"job\", \"(.*)\")\n  unless on () (\n    (\n      (\n        min(\n          max by (cluster, job) (\n            driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n            and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          )\n        ) > 0\n      ) * 0\n    )\n    unless on () (\n      max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n      unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n    )\n    unless on () (\n      driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace|overdue-workspace|orphaned-storage\", target=~\"$workspace_cluster\", state=\"unknown\"}\n      unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace|overdue-workspace|orphaned-storage\", target=~\"$workspace_cluster\"}\n    )\n  )\n)\nor on () label_replace(vector(-1), \"workspace_namespace\", \"None\", \"job\", \"(.*)\")",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "format": "table"
            },
            {
              "expr": "sum_over_time(sum by (workspace_namespace, team, workspace_cluster) (\n  label_replace(\n    label_replace(\n      max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n        driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"cpu\"}\n      ),\n      \"team\", \"(no team)\", \"job\", \"(.*)\"\n    ),\n    \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n  )\n)[$__range:$__interval])\n* ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "instant": true,
              "range": false,
              "format": "table"
            },
            {
              "expr": "sum_over_time(sum by (workspace_namespace, team, workspace_cluster) (\n  label_replace(\n    label_replace(\n      max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n        driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"gpu\"}\n      ),\n      \"team\", \"(no team)\", \"job\", \"(.*)\"\n    ),\n    \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n  )\n)[$__range:$__interval])\n* ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "C",
              "instant": true,
              "range": false,
              "format": "table"
            },
            {
              "expr": "(\n  sum_over_time(sum by (workspace_namespace, team, workspace_cluster) (\n    label_replace(\n      label_replace(\n        max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n          driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"memory\"}\n        ),\n        \"team\", \"(no team)\", \"job\", \"(.*)\"\n      ),\n      \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n    )\n  )[$__range:$__interval])\n  * ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))\n) / 1073741824",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "D",
              "instant": true,
              "range": false,
              "format": "table"
            },
            {
              "expr": "(\n  sum_over_time(sum by (workspace_namespace, team, workspace_cluster) (\n    label_replace(\n      label_replace(\n        max by (cluster, job, workspace_cluster, platform, workspace_namespace, check, resource, label_$team_label) (\n          driftwatch_wasted_resources{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\", resource=\"storage\"}\n        ),\n        \"team\", \"(no team)\", \"job\", \"(.*)\"\n      ),\n      \"team\", \"$1\", \"label_$team_label\", \"(.+)\"\n    )\n  )[$__range:$__interval])\n  * ($__range_s / 3600 / scalar(count_over_time(vector(1)[$__range:$__interval])))\n) / 1073741824",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "E",
              "instant": true,
              "range": false,
              "format": "table"
            }
          ],
          "transformations": [
            {
              "id": "merge",
              "options": {}
            },
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "Value #A",
                    "desc": true
                  }
                ]
              }
            },
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true
                },
                "indexByName": {
                  "workspace_namespace": 0,
                  "team": 1,
                  "workspace_cluster": 2,
                  "Value #A": 3,
                  "Value #B": 4,
                  "Value #C": 5,
                  "Value #D": 6,
                  "Value #E": 7
                },
                "renameByName": {
                  "workspace_namespace": "Namespace",
                  "team": "Team",
                  "workspace_cluster": "Workspace cluster",
                  "Value #A": "Cost",
                  "Value #B": "Core-hours",
                  "Value #C": "GPU-hours",
                  "Value #D": "Memory GiB-hours",
                  "Value #E": "Storage GiB-hours"
                }
              }
            }
          ],
          "title": "Waste by namespace",
          "description": "What orphans, overdue workspaces and unused storage held over this range, at the prices above. Accepted findings do not count.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 28,
          "gridPos": {
            "x": 0,
            "y": 60,
            "w": 24,
            "h": 8
          }
        },
        {
          "type": "row",
          "collapsed": false,
          "id": 29,
          "panels": [],
          "title": "What orphans hold",
          "gridPos": {
            "x": 0,
            "y": 68,
            "w": 24,
            "h": 1
          }
        },
        {
          "type": "table",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": [],
              "countRows": false
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              },
              "unit": "string",
              "noValue": "Unknown"
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": ".*"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": " "
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Workspace"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 260
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Cores"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 90
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "GPUs"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 80
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Memory"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Storage"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Reason"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 105
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Cluster"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 110
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Job"
                },
                "properties": [
                  {
                    "id": "custom.width",
                    "value": 130
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Cores"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "short"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Memory"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "bytes"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Storage"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "bytes"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "GPUs"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "short"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "special",
                        "options": {
                          "match": "null+nan",
                          "result": {
                            "text": " "
                          }
                        }
                      },
                      {
                        "type": "value",
                        "options": {
                          "-1": {
                            "text": " "
                          }
                        }
                      }
                    ]
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "(\n  group by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id, reason) (\n    driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n  )\n  * on (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) group_left (workspace_name, owner) topk by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) (\n    1, max by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id, workspace_name, owner) (\n      driftwatch_workspace_details_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n    )\n  )\n)\nor (\n  label_replace(vector(-1), \"workspace_id\", \"Unknown: not all was checked\", \"job\", \"(.*)\")\n  unless on () (\n    (\n      (\n        min(\n          max by (cluster, job) (\n            driftwatch_ready{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n            and driftwatch_config_last_reload_successful{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}\n          )\n        ) > 0\n      ) * 0\n    )\n    unless on () (\n      max by (cluster, job) (present_over_time(up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"}[$__range]))\n      unless on (cluster, job) up{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\"} == 1\n    )\n    unless on () (\n      driftwatch_unchecked{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace\", target=~\"$workspace_cluster\", state=\"unknown\"}\n      unless on (cluster, job, check, reason, target) driftwatch_findings{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace\", target=~\"$workspace_cluster\"}\n    )\n  )\n)\nor on () label_replace(vector(-1), \"workspace_id\", \"None\", \"job\", \"(.*)\")",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "instant": true,
              "range": false,
              "format": "table"
            },
            {
              "expr": "group by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id, reason) (\n  driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n)\n* on (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) group_left (workspace_name, owner) topk by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) (\n  1, max by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id, workspace_name, owner) (\n    driftwatch_workspace_details_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n  )\n)\n* on (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) group_left () max by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) (\n  driftwatch_workspace_cpu_cores{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "B",
              "instant": true,
              "range": false,
              "format": "table"
            },
            {
              "expr": "group by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id, reason) (\n  driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n)\n* on (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) group_left (workspace_name, owner) topk by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) (\n  1, max by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id, workspace_name, owner) (\n    driftwatch_workspace_details_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n  )\n)\n* on (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) group_left () max by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) (\n  driftwatch_workspace_memory_bytes{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "C",
              "instant": true,
              "range": false,
              "format": "table"
            },
            {
              "expr": "group by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id, reason) (\n  driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n)\n* on (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) group_left (workspace_name, owner) topk by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) (\n  1, max by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id, workspace_name, owner) (\n    driftwatch_workspace_details_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n  )\n)\n* on (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) group_left () max by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) (\n  driftwatch_workspace_storage_bytes{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "D",
              "instant": true,
              "range": false,
              "format": "table"
            },
            {
              "expr": "group by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id, reason) (\n  driftwatch_finding_since_timestamp_seconds{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", check=~\"orphaned-workspace\", target=~\"$workspace_cluster\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform|\"}\n)\n* on (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) group_left (workspace_name, owner) topk by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) (\n  1, max by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id, workspace_name, owner) (\n    driftwatch_workspace_details_info{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n  )\n)\n* on (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) group_left () max by (cluster, job, workspace_cluster, platform, workspace_namespace, workspace_id) (\n  driftwatch_workspace_gpus{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "E",
              "instant": true,
              "range": false,
              "format": "table"
            }
          ],
          "transformations": [
            {
              "id": "merge",
              "options": {}
            },
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "Value #D",
                    "desc": true
                  }
                ]
              }
            },
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "Value #C",
                    "desc": true
                  }
                ]
              }
            },
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "Value #B",
                    "desc": true
                  }
                ]
              }
            },
            {
              "id": "sortBy",
              "options": {
                "sort": [
                  {
                    "field": "Value #E",
                    "desc": true
                  }
                ]
              }
            },
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "Value #A": true
                },
                "indexByName": {
                  "workspace_id": 0,
                  "Value #B": 1,
                  "Value #E": 2,
                  "Value #C": 3,
                  "Value #D": 4,
                  "owner": 5,
                  "workspace_name": 6,
                  "reason": 7,
                  "workspace_namespace": 8,
                  "workspace_cluster": 9,
                  "platform": 10,
                  "cluster": 11,
                  "job": 12
                },
                "renameByName": {
                  "workspace_id": "Workspace",
                  "Value #B": "Cores",
                  "Value #E": "GPUs",
                  "Value #C": "Memory",
                  "Value #D": "Storage",
                  "owner": "Owner",
                  "workspace_name": "Name",
                  "reason": "Reason",
                  "workspace_namespace": "Namespace",
                  "workspace_cluster": "Workspace cluster",
                  "platform": "Platform",
                  "cluster": "Cluster",
                  "job": "Job"
                }
              }
            }
          ],
          "title": "Orphans by size",
          "description": "Click a header to sort by it. Past workspaces.maxSeries, only some orphans are here.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 30,
          "gridPos": {
            "x": 0,
            "y": 69,
            "w": 24,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 0.1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "short",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum by (cluster, job, workspace_cluster) (\n  max by (cluster, job, workspace_cluster, platform, reason) (\n    driftwatch_orphaned_cpu_cores{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{workspace_cluster}} {{cluster}}"
            }
          ],
          "title": "CPU",
          "description": "Cores that the live pods of orphans request.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 31,
          "gridPos": {
            "x": 0,
            "y": 77,
            "w": 6,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 0.1,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "short",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum by (cluster, job, workspace_cluster) (\n  max by (cluster, job, workspace_cluster, platform, reason) (\n    driftwatch_orphaned_gpus{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{workspace_cluster}} {{cluster}}"
            }
          ],
          "title": "GPUs",
          "description": "GPUs that the live pods of orphans request.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 32,
          "gridPos": {
            "x": 6,
            "y": 77,
            "w": 6,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1024,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "bytes",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum by (cluster, job, workspace_cluster) (\n  max by (cluster, job, workspace_cluster, platform, reason) (\n    driftwatch_orphaned_memory_bytes{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{workspace_cluster}} {{cluster}}"
            }
          ],
          "title": "Memory",
          "description": "Memory that the live pods of orphans request.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 33,
          "gridPos": {
            "x": 12,
            "y": 77,
            "w": 6,
            "h": 8
          }
        },
        {
          "type": "timeseries",
          "transparent": false,
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "multi",
              "sort": "desc"
            }
          },
          "fieldConfig": {
            "defaults": {
              "custom": {
                "axisSoftMax": 1024,
                "lineWidth": 2,
                "showPoints": "never"
              },
              "unit": "bytes",
              "min": 0
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(all|highest|lowest)$/"
                },
                "properties": [
                  {
                    "id": "color",
                    "value": {
                      "mode": "fixed",
                      "fixedColor": "#8e8e8e"
                    }
                  }
                ]
              }
            ]
          },
          "targets": [
            {
              "expr": "sum by (cluster, job, workspace_cluster) (\n  max by (cluster, job, workspace_cluster, platform, reason) (\n    driftwatch_orphaned_storage_bytes{job=~\"$job\", instance=~\"$instance\", cluster=~\"$cluster\", job=~\".*driftwatch.*\", workspace_cluster=~\"$workspace_cluster\", platform=~\"$platform\"}\n  )\n)",
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "refId": "A",
              "range": true,
              "instant": false,
              "legendFormat": "{{workspace_cluster}} {{cluster}}"
            }
          ],
          "title": "Storage",
          "description": "Size of the volume claims of orphans. 0 for the reason stopped, since a stopped workspace is meant to keep its volume.",
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "id": 34,
          "gridPos": {
            "x": 18,
            "y": 77,
            "w": 6,
            "h": 8
          }
        }
      ]
    }
