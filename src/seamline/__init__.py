"""Seamline puts sentences where they belong: it orders shuffled ones and inserts a missing one."""

from seamline.api.checking import check
from seamline.api.lessons import quiz
from seamline.api.scoring import score
from seamline.api.solving import fill, insert, insert_many, order, order_many, split
from seamline.errors import SeamlineError
from seamline.evaluation.figures import Figure
from seamline.lessons.questions import (
    BlocksQuestion,
    GappedQuestion,
    InsertionQuestion,
    OrderingQuestion,
)
from seamline.runtime.privacy import turn_off_usage_reports
from seamline.tool.results import Checked, Filling, Finding, Insertion, Ordering, Place

__all__ = [
    "BlocksQuestion",
    "Checked",
    "Figure",
    "Filling",
    "Finding",
    "GappedQuestion",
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
