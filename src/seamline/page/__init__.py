"""The local page: a server that keeps nothing, between the browser and the commands' functions."""
