game: logofix
variant: together
players: 3
goal: 2
facts: hidden
