"""Each fast path against a plain baseline, as a ratio of times in one run."""
