"""Rule cores as compiled functions over plain arrays, and the LogoFix catalogue."""
