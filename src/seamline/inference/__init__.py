"""Seamline's own models on plain strings. A back end only runs their networks."""
