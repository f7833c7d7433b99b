game: unikato
goal: points
players: 1
training:
  steps: 6000000
  epochs: 1
  learning_rate: 0.003
  entropy: 0.01
  gae_lambda: 0.5
