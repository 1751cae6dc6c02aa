"""Whole texts that are read paragraph by paragraph, and written back with one change."""
