"""Seamline puts sentences where they belong: it orders shuffled ones and inserts a missing one."""

from seamline.api import Figure, Insertion, Ordering, insert, insert_many, order, order_many, score
from seamline.errors import SeamlineError

__all__ = [
    "Figure",
    "Insertion",
    "Ordering",
    "SeamlineError",
    "insert",
    "insert_many",
    "order",
    "order_many",
    "score",
]
