"""A user's document: one model of it, and a module for each format."""
