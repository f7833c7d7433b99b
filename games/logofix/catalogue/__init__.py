"""LogoFix's stones and questions, and the files that hold them."""
