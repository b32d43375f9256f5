"""Reading what the player names: a file, standard input or a game ID."""
