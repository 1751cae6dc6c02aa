"""One small script for each workflow rule: read arguments, call the library, write."""
