# RL Zoo3's hyperparameters for train_rl_zoo3.py. An entry named after an env id overrides these.
default:
  env_kwargs:
    opponent: greedy
    skip_forced: true
    on_illegal: raise
  policy: MlpPolicy
  n_timesteps: 100000
  n_envs: 32
  n_steps: 64
  batch_size: 256
  n_epochs: 3
  learning_rate: 0.002
