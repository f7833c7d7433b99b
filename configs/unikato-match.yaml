base: unikato
rounds: 3
