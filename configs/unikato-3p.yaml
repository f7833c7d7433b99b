base: unikato
players: 3
