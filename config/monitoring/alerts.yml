# Alerts for served benches. A simulation raises none but LabgateDown.
groups:
  - name: labgate
    rules:
      - alert: LabgateDown
        expr: up{job="labgate"} == 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "The gateway at {{ $labels.instance }} does not answer"
          description: "Leases and watchdogs switch its outputs off. Check the bench by hand."
      - alert: LabgateInterlockHung
        expr: labgate_interlock_age_seconds{stage!="simulation"} > 3
        for: 10s
        labels: {severity: critical}
        annotations:
          summary: "The interlock of {{ $labels.bench }} does not answer"
          description: "Nothing watches the bench. Run labgate stop, and restart the gateway."
      - alert: LabgateStopUnconfirmed
        expr: labgate_stops_unconfirmed{stage!="simulation"} > 0
        for: 15s
        labels: {severity: critical}
        annotations:
          summary: "A device on {{ $labels.bench }} is not known to have stopped"
          description: "Switch it off by hand."
      - alert: LabgateTripped
        expr: labgate_tripped{stage!="simulation"} == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.bench }} has tripped"
          description: "The console gives the cause. It stays stopped until a person resets it."
      - alert: LabgateUnhealthy
        expr: labgate_healthy{stage!="simulation"} == 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.bench }} is not watched on fresh data"
          description: "/healthz gives the reason."
      - alert: LabgateDeviceDown
        expr: labgate_device_up{stage!="simulation"} == 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.device }} on {{ $labels.bench }} gives no good readings"
          description: "The console gives the reason."
      - alert: LabgateAlarmUnseen
        expr: labgate_alarms_unacknowledged{stage!="simulation"} > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Nobody has acknowledged an alarm on {{ $labels.bench }}"
          description: "Look at the console."
      - alert: LabgateWaitingForPerson
        expr: labgate_awaiting_person{stage!="simulation"} > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.bench }} waits for an approval or an answer"
          description: "Answer in the console before it expires."
      - alert: LabgateBottleLow
        expr: labgate_budget_used_ml{budget="bottle", stage!="simulation"} / labgate_budget_limit_ml > 0.9
        labels: {severity: warning}
        annotations:
          summary: "The bottle of {{ $labels.pump }} on {{ $labels.bench }} is under a tenth full"
          description: "Change it, and record that with labgate refill."
      - alert: LabgateInterlockLate
        expr: labgate_interlock_period_seconds_max{stage!="simulation"} > 2
        labels: {severity: warning}
        annotations:
          summary: "The interlock of {{ $labels.bench }} ran late"
          description: "The PC is overloaded, or has slept."
