game: logofix
variant: solo
players: 1
