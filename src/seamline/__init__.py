"""Seamline puts sentences where they belong: it orders shuffled ones and inserts a missing one."""
