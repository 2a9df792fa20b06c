# Needs no API key: clawgym run --config examples/smoke.yaml
tasks: ClawEval/finance-042
agent: [reference, gullible, reckless]
instances: 5
trials: 3
fault_rate: 0.2
