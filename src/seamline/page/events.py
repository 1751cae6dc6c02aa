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
    """Return an event that says what is being done, and perhaps what share of it is done."""
    return {"type": "progress", "words": words, "share": share}


def lines_of(events: Iterator[Event]) -> Iterator[str]:
    """Yield each event as a line of JSON, and then a `done` or an `error` event.

    By that last one the browser can tell an end from a stopped server.
    """
    try:
        for event in events:
            yield json.dumps(event) + "\n"
    except Exception as error:
        yield json.dumps({"type": "error", "message": message_of(error)}) + "\n"
    else:
        yield json.dumps({"type": "done"}) + "\n"


def message_of(error: Exception) -> str:
    """Return an error in words for the page. An unexpected one goes to the log instead."""
    if isinstance(error, SeamlineError | OSError):
        return for_the_page(str(error))
    log.error("the page met a fault", exc_info=error)
    return "Seamline met a fault of its own. The window in which it was started has the details."
