"""Play in the browser or the terminal, studies with people, and the replay viewer."""
