game: unikato
players: 2
rack_size: 10
refill: full
rounds: 1
training:
  steps: 3000000
