game: unikato
goal: points
players: 2
training:
  steps: 3000000
  epochs: 1
  pool_share: 0.1
  gae_lambda: 0.7
