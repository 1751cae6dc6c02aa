# For any other scheduler. Copy this folder, and put your own command in `submit`.
executor: cluster-generic
cluster-generic-submit-cmd: submit
jobs: 100
cores: 8  # the most that one job or one group of small jobs asks for
local-cores: 2  # downloads, on the submit host
retries: 2  # each with more memory and time
latency-wait: 60  # seconds for a network file system to show a job's output
keep-going: true
group-components: {graphs: 4, light: 8, rounds: 8, combine: 8}
