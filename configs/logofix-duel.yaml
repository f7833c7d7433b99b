game: logofix
variant: duel
players: 2
rounds: 5
