"""Seamline puts sentences where they belong: it orders shuffled ones and inserts a missing one."""

from seamline.api import check, fill, insert, insert_many, order, order_many, quiz, score, split
from seamline.errors import SeamlineError
from seamline.evaluation.figures import Figure
from seamline.runtime.privacy import turn_off_usage_reports
from seamline.tool.results import (
    Checked,
    Filling,
    Finding,
    Insertion,
    InsertionQuestion,
    Ordering,
    OrderingQuestion,
    Place,
)

__all__ = [
    "Checked",
    "Figure",
    "Filling",
    "Finding",
    "Insertion",
    "InsertionQuestion",
    "Ordering",
    "OrderingQuestion",
    "Place",
    "SeamlineError",
    "check",
    "fill",
    "insert",
    "insert_many",
    "order",
    "order_many",
    "quiz",
    "score",
    "split",
]

# Here, since every path into Seamline passes here before it imports those libraries.
turn_off_usage_reports()
