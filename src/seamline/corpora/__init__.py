"""From raw files to puzzles: downloads, readers, filters, splits."""
