"""What long work tells the browser as it goes: one JSON object a line."""

import json
import logging
from collections.abc import Iterator
from typing import Any

from seamline.errors import SeamlineError
from seamline.page.wording import for_the_page

log = logging.getLogger(__name__)

Event = dict[str, Any]


def progress(words: str, share: float | None = None) -> Event:
    return {"type": "progress", "words": words, "share": share}


def lines_of(events: Iterator[Event]) -> Iterator[str]:
    """The last is `done` or `error`, so that the browser can tell an end from a stopped server."""
    try:
        for event in events:
            yield json.dumps(event) + "\n"
    except Exception as error:
        yield json.dumps({"type": "error", "message": message_of(error)}) + "\n"
    else:
        yield json.dumps({"type": "done"}) + "\n"


def message_of(error: Exception) -> str:
    if isinstance(error, SeamlineError | OSError):
        return for_the_page(str(error))
    log.error("the page met a fault", exc_info=error)
    return "Seamline met a fault of its own. The window in which it was started has the details."
