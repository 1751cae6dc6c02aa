"""The small JSON files in which stages say what they did, for later stages and the tables."""

from seamline.storage import Format

SELECTION = Format("selection", 1)  # files, kept, dropped
PIPELINE = Format("pipeline", 1)  # the name of a fetched spaCy or Stanza pipeline
EMBEDDING = Format("embedding", 1)  # encoder, pooling, reads, texts, truncated
SPEEDS = Format("speeds", 1)  # hardware, and each row's puzzles a second on each corpus
