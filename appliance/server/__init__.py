"""aiohttp routes and sockets, which wire the rules in the other packages to the network."""
