"""The Python interface. Importing it loads no model and no heavy library."""
