"""The parts of the checker, which inference/checker.py puts together."""
