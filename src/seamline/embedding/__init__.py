"""Frozen sentence encoders, their poolings and their cache."""
