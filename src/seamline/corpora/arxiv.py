"""Harvesting abstracts through arXiv's API: one request at a time, paced and resumable."""

import json
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from seamline import network
from seamline.config.sources import Harvest
from seamline.hashing import value_hash
from seamline.storage import Row, atomic, write_text

ATTEMPTS = 7  # spurious empty pages and 429s come in runs
_ATOM = "{http://www.w3.org/2005/Atom}"
_TOTAL = "{http://a9.com/-/spec/opensearch/1.1/}totalResults"


def harvest(source: Harvest, path: Path) -> None:
    """Write JSON Lines to `path`. Pages are kept beside it until the harvest is whole."""
    pages = path.with_name(f".{path.name}.pages")
    client = _Client(source, pages)
    with atomic(path) as partial, partial.open("w", encoding="utf-8") as file:
        for query in source.queries:
            file.writelines(json.dumps(record) + "\n" for record in client.records(query))
    shutil.rmtree(pages, ignore_errors=True)


def parse_feed(content: bytes) -> Row:
    """The `total` number of matches and this page's `records`."""
    try:
        feed = ElementTree.fromstring(content)
        total = int(feed.findtext(_TOTAL, ""))
    except (ParseError, DefusedXmlException, ValueError):
        raise network.TransientError("the reply is not an arXiv feed") from None
    return {"total": total, "records": [_record(entry) for entry in feed.iter(f"{_ATOM}entry")]}


def _record(entry: Element) -> Row:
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
    def __init__(self, source: Harvest, pages: Path) -> None:
        self.source, self.pages = source, pages
        self._next_request = 0.0

    def records(self, query: str) -> Iterator[Row]:
        start, end = 0, self.source.per_query
        while start < end:
            page = self._page(query, start, min(self.source.page_size, end - start))
            yield from page["records"]
            start, end = start + len(page["records"]), min(end, page["total"])

    def _page(self, query: str, start: int, size: int) -> Row:
        first, last = self.source.submitted
        parameters = {
            "search_query": f"{query} AND submittedDate:[{first} TO {last}]",
            "sortBy": "submittedDate",
            "sortOrder": "ascending",
            "start": str(start),
            "max_results": str(size),
        }
        saved = self.pages / f"{value_hash([self.source.url, parameters])}.json"
        if not saved.exists():
            page = network.with_retries(lambda: self._request(parameters), ATTEMPTS)
            write_text(saved, json.dumps(page))
        return json.loads(saved.read_text(encoding="utf-8"))

    def _request(self, parameters: dict[str, str]) -> Row:
        time.sleep(max(0.0, self._next_request - time.monotonic()))
        try:
            with network.get(self.source.url, parameters) as response:
                page = parse_feed(response.content)
        finally:
            self._next_request = time.monotonic() + self.source.seconds_between_requests
        # A spurious empty page may also claim that nothing matches, so none is believed.
        if not page["records"]:
            raise network.TransientError(f"no results for {parameters['search_query']!r}")
        return page
