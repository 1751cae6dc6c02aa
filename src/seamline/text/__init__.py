"""Sentence splitting, parsing and pronoun resolution."""
