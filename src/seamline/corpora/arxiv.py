"""Harvesting abstracts through arXiv's API: one request at a time, paced and resumable."""

import json
import logging
import re
import shutil
import time
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from seamline.config.sources import Harvest
from seamline.runtime import network
from seamline.runtime.atomic import atomic, write_text
from seamline.runtime.batching import batched
from seamline.runtime.hashing import value_hash
from seamline.runtime.versioned import Row

log = logging.getLogger(__name__)

Window = tuple[str, str]  # the first and the last minute of submission

ATTEMPTS = 7  # spurious empty pages come in runs
IDS_AT_A_TIME = 200  # so that a request's address stays under 4,000 characters
DEEPEST = 10_000  # results of one query; the API fails past them
THROTTLED = (406, 429)
WAITS, LONGEST_WAIT_SECONDS = 20, 300.0  # doubling from a second, they come to about an hour
_MINUTE = "%Y%m%d%H%M"
_ATOM = "{http://www.w3.org/2005/Atom}"
_TOTAL = "{http://a9.com/-/spec/opensearch/1.1/}totalResults"


def harvest(source: Harvest, path: Path) -> None:
    """Write the abstracts that match the source's queries to `path`, as JSON Lines.

    Pages are kept beside it until the harvest is whole, so that a broken one can go on.
    """
    pages = path.with_name(f".{path.name}.pages")
    client = _Client(source, pages)
    with atomic(path) as partial, partial.open("w", encoding="utf-8") as file:
        for query in source.queries:
            file.writelines(json.dumps(record) + "\n" for record in client.records(query))
    shutil.rmtree(pages, ignore_errors=True)


def fetch_by_id(source: Harvest, ids: Sequence[str], path: Path) -> None:
    """Write the abstracts that arXiv still has of these, as `harvest` does."""
    pages = path.with_name(f".{path.name}.pages")
    client = _Client(source, pages)
    with atomic(path) as partial, partial.open("w", encoding="utf-8") as file:
        for batch in batched(ids, IDS_AT_A_TIME):
            file.writelines(json.dumps(record) + "\n" for record in client.records_of(batch))
    shutil.rmtree(pages, ignore_errors=True)


def parse_feed(content: bytes, by_id: bool = False) -> Row:
    """Return the `total` number of matches and this page's `records`.

    A reply to a list of ids may have an empty entry for a paper that is gone.
    """
    try:
        feed = ElementTree.fromstring(content)
        total = int(feed.findtext(_TOTAL, ""))
    except (ParseError, DefusedXmlException, ValueError):
        raise network.TransientError("the reply is not an arXiv feed") from None
    entries = list(feed.iter(f"{_ATOM}entry"))
    if by_id:
        entries = [entry for entry in entries if entry.findtext(f"{_ATOM}summary", "").strip()]
    return {"total": total, "records": list(map(_record, entries))}


def _record(entry: Element) -> Row:
    """Return a feed entry's id, categories, title and abstract, or raise the error it reports."""
    address, title, summary = (
        " ".join(entry.findtext(_ATOM + name, "").split()) for name in ("id", "title", "summary")
    )
    if "/api/errors" in address:
        raise network.DownloadError(f"arXiv refused the query: {summary}")
    if "/abs/" not in address:
        raise network.TransientError("an entry has no id")
    return {
        "id": address.partition("/abs/")[2],
        "categories": [category.get("term", "") for category in entry.iter(f"{_ATOM}category")],
        "title": title,
        "abstract": summary,
    }


class _Client:
    """Asks arXiv for pages, as `parse_feed` returns them, and keeps them in the folder `pages`."""

    def __init__(self, source: Harvest, pages: Path) -> None:
        self.source, self.pages = source, pages
        self._next_request = 0.0

    def records(self, query: str) -> Iterator[Row]:
        """Return the oldest records that match the query, up to the source's `per_query`."""
        window = self.source.submitted
        first_page = self._page(query, window, 0)
        return islice(self._records_within(query, window, first_page), self.source.per_query)

    def records_of(self, ids: list[str]) -> list[Row]:
        """Return these papers' records. Those that a page lacks are asked for once more."""

        def first_attempt() -> list[Row]:
            page = self._cached_page({"id_list": ",".join(ids), "max_results": str(len(ids))})
            if not page["records"]:
                raise network.TransientError(f"no results for the ids {ids[0]} to {ids[-1]}")
            return page["records"]

        records = network.with_retries(first_attempt, ATTEMPTS)
        answered = {re.sub(r"v\d+$", "", record["id"]) for record in records}
        missing = [key for key in ids if key not in answered]
        if missing:
            again = {"id_list": ",".join(missing), "max_results": str(len(missing))}
            records += network.with_retries(lambda: self._cached_page(again), ATTEMPTS)["records"]
        return records

    def _records_within(self, query: str, window: Window, page: Row) -> Iterator[Row]:
        """Yield the query's records in a window of time, oldest first, from its first `page` on.

        A window with more results than the API will serve is divided in two.
        """
        if min(page["total"], self.source.per_query) > DEEPEST:
            halves = _halves(window)
            pages = network.with_retries(lambda: self._first_pages(query, halves, page), ATTEMPTS)
            for half, first in zip(halves, pages, strict=True):
                yield from self._records_within(query, half, first)
            return
        start = 0
        while page["records"]:
            yield from page["records"]
            start += len(page["records"])
            if start >= page["total"]:
                return
            page = self._page(query, window, start)

    def _first_pages(self, query: str, halves: list[Window], whole_page: Row) -> list[Row]:
        """Return the first page of each half of a window, whose own first page is `whole_page`.

        A half is believed to be empty only if the other holds everything.
        """
        pages = [self._search(query, half, 0) for half in halves]
        totals = [page["total"] for page in pages if page["records"]]
        if len(totals) < len(pages) and sum(totals) < whole_page["total"]:
            raise network.TransientError(f"no results for a part of {query!r}")
        return pages

    def _page(self, query: str, window: Window, start: int) -> Row:
        """Return the page of results from number `start` on, asking again while it is empty."""

        def attempt() -> Row:
            # A spurious empty page may also claim that nothing matches.
            page = self._search(query, window, start)
            if not page["records"]:
                raise network.TransientError(f"no results for {query!r}")
            return page

        return network.with_retries(attempt, ATTEMPTS)

    def _search(self, query: str, window: Window, start: int) -> Row:
        """Return the page of results from number `start` on, which may be empty."""
        size = min(self.source.page_size, min(self.source.per_query, DEEPEST) - start)
        parameters = {
            "search_query": f"{query} AND submittedDate:[{window[0]} TO {window[1]}]",
            "sortBy": "submittedDate",
            "sortOrder": "ascending",
            "start": str(start),
            "max_results": str(size),
        }
        return self._cached_page(parameters)

    def _cached_page(self, parameters: dict[str, str]) -> Row:
        """Return a page, from the disk if an earlier run fetched it."""
        saved = self.pages / f"{value_hash([self.source.url, parameters])}.json"
        if saved.exists():
            return json.loads(saved.read_text(encoding="utf-8"))
        page = self._request_with_backoff(parameters)
        if page["records"]:
            write_text(saved, json.dumps(page))
        return page

    def _request_with_backoff(self, parameters: dict[str, str]) -> Row:
        """Request a page, and wait ever longer for as long as arXiv throttles us."""
        for waits in range(WAITS):
            try:
                return self._request(parameters)
            except network.DownloadError as error:
                if error.status not in THROTTLED:
                    raise
                cause = str(error)
                doubled = network.FIRST_PAUSE_SECONDS * 2**waits
                pause = max(error.pause, min(doubled, LONGEST_WAIT_SECONDS))
            log.warning("arXiv answers %s; waiting %.0f s", cause, pause)
            time.sleep(pause)
        raise network.DownloadError(f"{cause}, still after {WAITS} waits")

    def _request(self, parameters: dict[str, str]) -> Row:
        """Request a page once, after the pause that arXiv asks for between requests."""
        time.sleep(max(0.0, self._next_request - time.monotonic()))
        try:
            with network.get(self.source.url, parameters) as response:
                return parse_feed(response.content, by_id="id_list" in parameters)
        finally:
            self._next_request = time.monotonic() + self.source.seconds_between_requests


def _halves(window: Window) -> list[Window]:
    """Return the earlier and the later half of a window, which share no minute."""
    try:
        first, last = (datetime.strptime(end, _MINUTE) for end in window)
    except ValueError:
        raise network.DownloadError("the `submitted` dates must be like 202504010000") from None
    if first >= last:
        raise network.DownloadError(f"over {DEEPEST:,} results share the minute {window[0]}")
    middle = first + (last - first) / 2
    after = middle + timedelta(minutes=1)
    return [(window[0], f"{middle:{_MINUTE}}"), (f"{after:{_MINUTE}}", window[1])]
