"""Building the prose corpus from its pinned repositories. docs/prose.md describes it."""
