"""The settings' schema, and the layering and checking of config files."""
