game: unikato
goal: points
players: 2
training:
  steps: 20000000
  epochs: 1
  width: 96
  learning_rate: 0.003
  entropy: 0.01
  gae_lambda: 0.6
  pool_share: 0.05
