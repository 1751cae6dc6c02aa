"""Seamline puts sentences where they belong: it orders shuffled ones and inserts a missing one."""

from seamline.api import fill, insert, insert_many, order, order_many, score, split
from seamline.errors import SeamlineError
from seamline.evaluation.figures import Figure
from seamline.tool.results import Filling, Insertion, Ordering

__all__ = [
    "Figure",
    "Filling",
    "Insertion",
    "Ordering",
    "SeamlineError",
    "fill",
    "insert",
    "insert_many",
    "order",
    "order_many",
    "score",
    "split",
]
