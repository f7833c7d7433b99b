"""What players, judges and labellers share: calling a language model, and reading its replies."""
