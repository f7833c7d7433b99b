base: unikato
refill: one
