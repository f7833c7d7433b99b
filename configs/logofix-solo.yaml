game: logofix
variant: solo
players: 1
training:
  steps: 1500000
  rollout: 8
  gae_lambda: 0.0
  entropy: 0.01
  learning_rate: 0.003
