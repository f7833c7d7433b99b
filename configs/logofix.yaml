game: logofix
variant: main
players: 4
disputes: settled
training:
  steps: 1500000
  rollout: 8
  gae_lambda: 0.5
  entropy: 0.01
  learning_rate: 0.003
