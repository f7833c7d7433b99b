"""Studies with people: their file, their server, their data and their report."""
