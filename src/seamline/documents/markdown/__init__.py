"""Markdown, with the dialects of the common site generators."""
