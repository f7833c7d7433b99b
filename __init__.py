"""LogoFix and Unikato as reinforcement-learning environments."""
