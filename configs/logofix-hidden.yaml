base: logofix-solo
facts: hidden
training:
  policy: mlp
  width: 128
  steps: 8000000
  gae_lambda: 0.3
  learning_rate: 0.002
