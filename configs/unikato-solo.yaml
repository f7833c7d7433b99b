game: unikato
goal: points
players: 1
