game: unikato
players: 2
rack_size: 10
refill: full
rounds: 1
training:
  steps: 3000000
  epochs: 1
  pool_share: 0.1
  # Strong players finish long before the bag does, so self-play alone never learns the endgame.
  opening_share: 0.15
  opening_moves: 160
