"""Applying trained runs to anyone's text: what the command line and the Python interface share."""
