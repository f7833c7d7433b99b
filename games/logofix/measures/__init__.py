"""What is measured of LogoFix's players besides the score: regret, exploitability and luck."""
