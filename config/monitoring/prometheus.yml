# A Prometheus for one gateway on this machine. Add a target for each bench.
global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: labgate
    authorization:
      credentials_file: token # the secret from: labgate tokens add prometheus --role viewer
    static_configs:
      - targets: ["127.0.0.1:8080"]
