"""What every rule core stands on: the compiler, chance, seats and payoffs."""
