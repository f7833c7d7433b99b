"""Unikato's rules, as compiled kernels over one state record."""
