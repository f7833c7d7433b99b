"""LogoFix's rules. L1 to L14 are the rule numbers in docs/logofix.md."""
