"""What `logikato train` does: a training run, and the folder that it can be resumed from."""
