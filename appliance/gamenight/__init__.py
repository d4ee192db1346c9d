"""The host for GameNight games: programs that take their players and input over a socket."""
