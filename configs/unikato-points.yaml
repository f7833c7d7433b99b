game: unikato
goal: points
players: 2
