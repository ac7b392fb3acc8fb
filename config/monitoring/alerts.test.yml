# promtool test rules alerts.test.yml
# Each alert is quiet until its cause has lasted, then fires, and never for a simulation.
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - name: LabgateDown
    interval: 1m
    input_series:
      - {series: 'up{job="labgate", instance="pc:8080"}', values: "1 1 0x9"}
      - {series: 'up{job="other"}', values: "0x11"}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 2m, exp_samples: []}
      - expr: count by (alertname, stage) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples:
          - {labels: '{alertname="LabgateDown"}', value: 1}
  - name: LabgateInterlockHung
    interval: 1m
    input_series:
      - {series: 'labgate_interlock_age_seconds{bench="b1", stage="supervised"}', values: "0.4 0.4 9x9"}
      - {series: 'labgate_interlock_age_seconds{bench="b1", stage="simulation"}', values: "9x11"}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 2m, exp_samples: []}
      - expr: count by (alertname, stage) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples:
          - {labels: '{alertname="LabgateInterlockHung", stage="supervised"}', value: 1}
  - name: LabgateStopUnconfirmed
    interval: 1m
    input_series:
      - {series: 'labgate_stops_unconfirmed{bench="b1", stage="supervised"}', values: "0 0 1x9"}
      - {series: 'labgate_stops_unconfirmed{bench="b1", stage="simulation"}', values: "1x11"}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 2m, exp_samples: []}
      - expr: count by (alertname, stage) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples:
          - {labels: '{alertname="LabgateStopUnconfirmed", stage="supervised"}', value: 1}
  - name: LabgateTripped
    interval: 1m
    input_series:
      - {series: 'labgate_tripped{bench="b1", stage="supervised"}', values: "0 0 1x9"}
      - {series: 'labgate_tripped{bench="b1", stage="simulation"}', values: "1x11"}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 1m, exp_samples: []}
      - expr: count by (alertname, stage) (ALERTS{alertstate="firing"})
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="LabgateTripped", stage="supervised"}', value: 1}
  - name: LabgateUnhealthy
    interval: 1m
    input_series:
      - {series: 'labgate_healthy{bench="b1", stage="supervised"}', values: "1 1 0x9"}
      - {series: 'labgate_healthy{bench="b1", stage="simulation"}', values: "0x11"}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 2m, exp_samples: []}
      - expr: count by (alertname, stage) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples:
          - {labels: '{alertname="LabgateUnhealthy", stage="supervised"}', value: 1}
  - name: LabgateDeviceDown
    interval: 1m
    input_series:
      - {series: 'labgate_device_up{bench="b1", stage="supervised"}', values: "1 1 0x9"}
      - {series: 'labgate_device_up{bench="b1", stage="simulation"}', values: "0x11"}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 2m, exp_samples: []}
      - expr: count by (alertname, stage) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples:
          - {labels: '{alertname="LabgateDeviceDown", stage="supervised"}', value: 1}
  - name: LabgateAlarmUnseen
    interval: 1m
    input_series:
      - {series: 'labgate_alarms_unacknowledged{bench="b1", stage="supervised"}', values: "0 0 2x9"}
      - {series: 'labgate_alarms_unacknowledged{bench="b1", stage="simulation"}', values: "2x11"}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 6m, exp_samples: []}
      - expr: count by (alertname, stage) (ALERTS{alertstate="firing"})
        eval_time: 7m
        exp_samples:
          - {labels: '{alertname="LabgateAlarmUnseen", stage="supervised"}', value: 1}
  - name: LabgateWaitingForPerson
    interval: 1m
    input_series:
      - {series: 'labgate_awaiting_person{bench="b1", stage="supervised"}', values: "0 0 1x9"}
      - {series: 'labgate_awaiting_person{bench="b1", stage="simulation"}', values: "1x11"}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 3m, exp_samples: []}
      - expr: count by (alertname, stage) (ALERTS{alertstate="firing"})
        eval_time: 4m
        exp_samples:
          - {labels: '{alertname="LabgateWaitingForPerson", stage="supervised"}', value: 1}
  - name: LabgateInterlockLate
    interval: 1m
    input_series:
      - {series: 'labgate_interlock_period_seconds_max{bench="b1", stage="supervised"}', values: "0.5 0.5 4x9"}
      - {series: 'labgate_interlock_period_seconds_max{bench="b1", stage="simulation"}', values: "4x11"}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 1m, exp_samples: []}
      - expr: count by (alertname, stage) (ALERTS{alertstate="firing"})
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="LabgateInterlockLate", stage="supervised"}', value: 1}
  - name: LabgateBottleLow
    interval: 1m
    input_series:
      - {series: 'labgate_budget_used_ml{bench="b1", stage="supervised", budget="bottle"}', values: "200 220 230x9"}
      - {series: 'labgate_budget_limit_ml{bench="b1", stage="supervised", budget="bottle"}', values: "250x11"}
      - {series: 'labgate_budget_used_ml{bench="b1", stage="supervised", budget="hour"}', values: "99x11"}
      - {series: 'labgate_budget_limit_ml{bench="b1", stage="supervised", budget="hour"}', values: "100x11"}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 1m, exp_samples: []}
      - expr: count by (alertname, stage) (ALERTS{alertstate="firing"})
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="LabgateBottleLow", stage="supervised"}', value: 1}
