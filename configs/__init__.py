"""One YAML file per variant, and their validated model."""
