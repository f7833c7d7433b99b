# RL Zoo3's hyperparameters for train_rl_zoo3.py. An entry named after an env id overrides these.
default:
  env_wrapper: logikato.wrappers.FlatObservation
  env_kwargs:
    opponent: random
    on_illegal: raise
  policy: MlpPolicy
  n_timesteps: 16384
  n_envs: 16
  n_steps: 64
  batch_size: 256
  n_epochs: 4
  learning_rate: 0.001
