"""Models that order sentences."""
