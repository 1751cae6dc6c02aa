"""Parses and pronouns."""
