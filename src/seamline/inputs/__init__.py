"""From a file that a user names to the checked requests that it holds."""
