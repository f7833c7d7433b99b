base: logofix-solo
facts: hidden
stones: split
vectors: names
training:
  # The scoring policy learns stones by name, which says nothing about new ones.
  policy: mlp
  width: 128
  steps: 3000000
  gae_lambda: 0.5
  learning_rate: 0.001
