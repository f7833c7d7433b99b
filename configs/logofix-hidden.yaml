base: logofix-solo
facts: hidden
training:
  steps: 18000000
  rollout: 16
  batch_size: 4096
  learning_rate: 0.03
  width: 32
