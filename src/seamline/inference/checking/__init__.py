"""The parts of the checker. inference/checker.py puts them together."""
