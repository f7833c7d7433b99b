game: logofix
variant: intro
players: 3
facts: hidden
training:
  steps: 1000000
  rollout: 8
  gae_lambda: 0.7
  gamma: 0.8
  entropy: 0.02
  learning_rate: 0.02
  width: 32
  shaping: 6
