"""One small script for each workflow rule: read arguments, call the library, write."""

import atexit
import gc

# Else a good part of a short job goes on scanning torch's modules and the graphs for cycles.
gc.set_threshold(100_000)
atexit.register(gc.freeze)
