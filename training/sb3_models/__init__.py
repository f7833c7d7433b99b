"""Stable-Baselines3 models that users trained themselves, as agents and as weights files."""
