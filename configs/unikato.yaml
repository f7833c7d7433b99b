game: unikato
players: 2
rack_size: 10
refill: full
rounds: 1
