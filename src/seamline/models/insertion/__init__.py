"""Models that choose a slot for a sentence."""
