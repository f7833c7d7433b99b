base: unikato
players: 4
