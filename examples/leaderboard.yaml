# Three models at two fault rates: clawgym run --config examples/leaderboard.yaml
tasks: ClawEval/*
instances: 2
trials: 3
fault_rate: [0, 0.2]

model:
  - anthropic/claude-sonnet-4-5
  - name: openai/gpt-5
    reasoning_effort: low
  - name: my-fine-tune
    api_base: http://localhost:8000/v1
    temperature: 0.7
    prices: {input: 0, output: 0}

concurrency: 16
max_cost: 200
out: runs/leaderboard
