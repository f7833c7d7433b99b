"""The web servers of `logikato play`, and the parts that a study's server shares with them."""
