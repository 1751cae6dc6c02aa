"""From predictions to metrics, intervals and tables."""
