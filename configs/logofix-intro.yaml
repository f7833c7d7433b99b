game: logofix
variant: intro
players: 3
facts: hidden
