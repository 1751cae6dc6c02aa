"""Seamline puts sentences where they belong: it orders shuffled ones and inserts a missing one."""

from seamline.api import Insertion, Ordering, insert, insert_many, order, order_many
from seamline.errors import SeamlineError

__all__ = ["Insertion", "Ordering", "SeamlineError", "insert", "insert_many", "order", "order_many"]
