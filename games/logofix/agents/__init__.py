"""LogoFix's scripted players, and its trained weights."""
