"""LogoFix as networks see it."""
