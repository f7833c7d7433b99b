"""LogoFix's rules. L1 to L15 are the rule numbers in docs/logofix.md."""
