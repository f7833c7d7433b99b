base: unikato
rounds: 3
training:
  rollout: 32
  gae_lambda: 0.95
