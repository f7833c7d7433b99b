"""Training with Stable-Baselines3. Needs the extra `train`."""
