"""Puzzles as PyTorch Geometric graphs."""
