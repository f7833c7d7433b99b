game: logofix
variant: main
players: 4
disputes: settled
