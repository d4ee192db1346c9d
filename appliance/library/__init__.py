"""The games folders: what is in them, how each game is played, and how its files are read."""
