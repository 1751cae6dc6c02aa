import hashlib
import re
import subprocess
import time
from urllib.parse import parse_qs, urlparse

import pytest
from support import atom_feed

from seamline.config.loading import load_config, load_sources
from seamline.config.sources import PinnedFile
from seamline.corpora import arxiv
from seamline.corpora.download import download
from seamline.corpora.readers import read_documents_from
from seamline.records.settings import Reading
from seamline.runtime import network
from seamline.runtime.network import DownloadError

pytestmark = pytest.mark.usefixtures("no_backoff")

BODY = b"the whole file\n"
SHA256 = hashlib.sha256(BODY).hexdigest()
SOURCES = load_sources(load_config({}))
RECORDS = [{"id": f"2501.{number:05}", "text": f"Abstract\n {number} <&>."} for number in range(5)]


@pytest.fixture
def pauses(monkeypatch):
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    return slept


def test_passing_faults_are_retried_and_retry_after_is_honoured(serve, tmp_path, pauses):
    replies = [(503, b"", {"Retry-After": 7}), (200, BODY[:4], {"Content-Length": 99}), (200, BODY)]
    download(PinnedFile(url=serve(lambda _: replies.pop(0)), sha256=SHA256), tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == BODY
    assert pauses[0] == 7


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((200, b"<html>Sign in</html>"), "sent a web page.*checksum"),
        ((200, BODY.upper()), "^its checksum"),
        ((200, BODY[:4], {"Content-Length": 99}), "Connection broken"),
        ((400, b"<feed><summary>start must be an integer</summary></feed>"), "400.*start must be"),
        ((503, b"", {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), "come back in"),
        ((404, b""), "HTTP 404"),
        ((500, b""), "HTTP 500"),
        ((429, b"", {"Retry-After": 9000}), "come back in 9000 s"),
    ],
)
def test_a_failed_download_leaves_no_file(serve, tmp_path, reply, message):
    with pytest.raises(DownloadError, match=message):
        download(PinnedFile(url=serve(lambda _: reply), sha256=SHA256), tmp_path / "file")
    assert not list(tmp_path.iterdir())


def test_a_git_checksum_is_the_one_that_git_computes(serve, tmp_path):
    blob = subprocess.check_output(["git", "hash-object", "--stdin"], input=BODY).decode().strip()
    download(PinnedFile(url=serve(lambda _: (200, BODY)), git_sha1=blob), tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == BODY


class Api:
    """Serves RECORDS, after the scripted faults at each offset."""

    def __init__(self, serve, faults):
        self.faults, self.starts = faults, []
        changes = {"url": serve(self), "queries": ["cat:cs.CV"], "page_size": 2}
        self.source = SOURCES.arxiv.model_copy(update=changes)

    def __call__(self, path):
        query = parse_qs(urlparse(path).query)
        start, size = int(query["start"][0]), int(query["max_results"][0])
        self.starts.append(start)
        if self.faults.get(start):
            return self.faults[start].pop(0)
        return 200, atom_feed(RECORDS[start : start + size], len(RECORDS))


def test_a_harvest_is_paced_and_outlasts_empty_pages(serve, tmp_path, pauses):
    empty = [(200, atom_feed([], 5)), (200, atom_feed([], 0)), (200, b"<html>"), (429, b"")]
    api = Api(serve, {2: empty})
    arxiv.harvest(api.source, tmp_path / "out")
    documents = list(read_documents_from(tmp_path / "out", Reading(format="abstracts_jsonl")))
    assert [document.id for document in documents] == [record["id"] for record in RECORDS]
    assert (documents[0].text, documents[0].categories) == ("Abstract 0 <&>.", ["cs.CV"])
    assert api.starts == [0, 2, 2, 2, 2, 2, 4]
    assert sum(pause > 2 for pause in pauses) == len(api.starts) - 1


def test_an_error_feed_stops_a_harvest_which_then_resumes(serve, tmp_path, pauses):
    error = atom_feed([{"id": "x", "text": "bad query"}], 1).replace(b"/abs/", b"/api/errors#")
    api = Api(serve, {4: [(200, error)]})
    with pytest.raises(DownloadError, match="refused the query: bad query"):
        arxiv.harvest(api.source, tmp_path / "out")
    assert not (tmp_path / "out").exists()
    arxiv.harvest(api.source, tmp_path / "out")
    assert api.starts == [0, 2, 4, 4]
    assert len(list(read_documents_from(tmp_path / "out", Reading(format="abstracts_jsonl")))) == 5


def test_a_page_that_is_cut_off_is_asked_for_again_and_never_kept(serve, tmp_path, pauses):
    page = atom_feed(RECORDS[2:4], 5)
    cuts = [(200, page[:-30]), (200, page[:-30], {"Content-Length": len(page)})]
    api = Api(serve, {2: [*cuts, (429, b"", {"Retry-After": 40})] * 4})
    with pytest.raises(DownloadError, match="not an arXiv feed"):
        arxiv.harvest(api.source, tmp_path / "out")
    assert 40 in pauses
    assert not (tmp_path / "out").exists()
    arxiv.harvest(api.source, tmp_path / "out")
    assert api.starts.count(0) == 1
    assert len((tmp_path / "out").read_text().splitlines()) == 5


@pytest.mark.parametrize("status", [406, 429])
def test_a_refusal_that_lasts_for_minutes_is_waited_out(
    serve, tmp_path, pauses, status, monkeypatch
):
    monkeypatch.setattr(network, "FIRST_PAUSE_SECONDS", 1)
    api = Api(serve, {2: [(status, b"")] * 12, 4: [(status, b"")] * (arxiv.WAITS + 1)})
    with pytest.raises(DownloadError, match=f"HTTP {status}.*still after"):
        arxiv.harvest(api.source, tmp_path / "out")
    assert 3600 < sum(pauses) < 7200
    arxiv.harvest(api.source, tmp_path / "out")
    assert (api.starts.count(0), api.starts.count(2)) == (1, 13)
    assert len((tmp_path / "out").read_text().splitlines()) == 5


@pytest.mark.parametrize("wanted", [9, 25, 1000])
def test_a_query_past_the_apis_depth_is_sliced_by_date(
    serve, tmp_path, pauses, monkeypatch, wanted
):
    monkeypatch.setattr(arxiv, "DEEPEST", 10)
    papers = [{"id": f"2512.{n:05}", "text": f"202512{1 + n // 4:02}1200"} for n in range(43)]

    def reply(path):
        query = {name: value for name, [value] in parse_qs(urlparse(path).query).items()}
        first, last = re.findall(r"\d{12}", query["search_query"])
        start, end = int(query["start"]), int(query["start"]) + int(query["max_results"])
        found = [paper for paper in papers if first <= paper["text"] <= last]
        return (400, b"") if end > 10 else (200, atom_feed(found[start:end], len(found)))

    changes = {"url": serve(reply), "queries": ["cat:x"], "page_size": 4, "per_query": wanted}
    arxiv.harvest(SOURCES.arxiv.model_copy(update=changes), tmp_path / "out")
    documents = read_documents_from(tmp_path / "out", Reading(format="abstracts_jsonl"))
    assert [document.id for document in documents] == [paper["id"] for paper in papers[:wanted]]
