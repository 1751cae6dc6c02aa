"""`seamline serve` as a process: whom it answers, and what it leaves behind."""

import http.client
import json
import subprocess
import sys
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest
from page_server import Server, upload

from seamline.page.app import MOST_REQUEST_BYTES
from seamline.runtime.paths import ROOT

ARTICLE = (ROOT / "tests/data/lessons/article.md").read_text()
DRAFT = {"upload": upload("Ann came. Bob left. Cy ran.\n"), "findings": []}


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    listening = [tuple(one.laddr) for one in sockets if one.status == "LISTEN"]
    assert listening == [("127.0.0.1", server.port)]


def test_only_its_own_page_is_answered(server):
    assert server.post("/draft/mended", DRAFT).content == b"Ann came. Bob left. Cy ran.\n"
    assert server.get("/", Host=f"localhost:{server.port}").ok
    for origin in ("https://example.org", "null", f"{server.address}0", None):
        assert server.post("/draft/mended", DRAFT, Origin=origin).status_code == 403
    host = f"example.org:{server.port}"
    assert server.get("/", Host=host).status_code == 400
    rebound = server.post("/draft/mended", DRAFT, Host=host, Origin=f"http://{host}")
    assert rebound.status_code == 400


def test_it_serves_only_the_pages_own_files(server):
    assert "default-src 'self'" in server.get("/").headers["Content-Security-Policy"]
    assert server.get("/main.js").headers["Content-Type"].startswith("text/javascript")
    for path in ("/index.html.j2", "/quiz.js", "/..%2Flessons.json"):
        assert server.get(path).status_code == 404


def test_a_files_name_is_no_path_and_no_copy_is_left(server, tmp_path):
    mine = tmp_path / "mine.txt"
    mine.write_text("Mine.")
    for name in (str(mine), "../beside.txt", "a\0.txt", "x" * 999):
        asked = DRAFT | {"upload": upload("Theirs.", name)}
        assert server.post("/draft/mended", asked).content == b"Theirs."
    assert (
        server.post("/draft/mended", DRAFT | {"upload": upload("x", "a.docx")}).status_code == 422
    )
    assert mine.read_text() == "Mine."
    assert not (server.folder.parent / "beside.txt").exists()
    assert list(server.folder.iterdir()) == []


def test_an_oversized_upload_is_refused_before_it_is_sent(server):
    headers = {"Origin": server.address, "Content-Length": str(MOST_REQUEST_BYTES + 1)}
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request("POST", "/draft/check", headers=headers)
        assert connection.getresponse().status == 413


@pytest.mark.parametrize("asked", [{}, [], {"upload": {"content": "not Base64"}}])
def test_a_malformed_request_is_refused(server, asked):
    assert server.post("/draft/check", asked).status_code == 400


def test_a_port_in_use_is_named(server):
    command = [*server.command, "serve", "--no-browser", "--port", str(server.port)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert f"port {server.port} is in use" in result.stderr


@pytest.mark.parametrize("arguments", [["--help"], ["serve", "--help"], ["split", "-"]])
def test_other_commands_import_no_web_framework(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "seamline", *arguments]
    result = subprocess.run(command, input="Go.", capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"starlette", "uvicorn", "seamline.page"})


@pytest.mark.slow
def test_a_further_search_spares_what_is_kept_and_repeats_nothing_that_was_dropped(server):
    def fair_ones(**choices):
        asked = {"upload": upload("\n\n".join(ARTICLE.split("\n\n")[7:9])), "kinds": ["insert"]}
        *events, last = server.events("/lesson/search", asked | choices)
        assert last == {"type": "done"}
        return [event["found"] for event in events if event.get("found", {}).get("is_fair")]

    first, *others = fair_ones()
    # With the same seed, it would find the same again.
    again = fair_ones(set_aside=[first], kept=others, wants_one=True)
    assert len(again) <= 1
    for found in again:
        assert found["forms"][0]["sentence"] != first["forms"][0]["sentence"]
        assert not any(set(found["sentences"]) & set(other["sentences"]) for other in others)
    for found in fair_ones(kept=[first]):
        assert set(found["sentences"]).isdisjoint(first["sentences"])


@pytest.mark.slow
def test_ctrl_c_in_the_middle_of_a_search_is_no_fault(tmp_path):
    with Server(tmp_path) as server:
        events = server.events("/lesson/search", {"upload": upload(ARTICLE), "kinds": ["fill"]})
        next(event for event in events if event.get("words") == "Looking for questions")
        assert server.stop() == 0
    assert "Traceback" not in server.log.read_text()


class EndlessHub(BaseHTTPRequestHandler):
    """Any model on it is a RoBERTa whose weights arrive slowly, until the client hangs up."""

    CONFIG, SIZE = json.dumps({"model_type": "roberta"}).encode(), 10**10
    hung_up = threading.Event()

    def do_HEAD(self):
        name = self.path.rpartition("/")[2]
        size = {"config.json": len(self.CONFIG), "model.safetensors": self.SIZE}.get(name)
        self.send_response(200 if size else 404)
        headers = {"X-Repo-Commit": self.path.split("/")[-2], "Content-Length": size or 0}
        headers |= {"ETag": f"{size:040x}"} if size else {"X-Error-Code": "EntryNotFound"}
        for header, value in headers.items():
            self.send_header(header, value)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        if self.path.endswith("/config.json"):
            self.wfile.write(self.CONFIG)
        try:
            while self.path.endswith("/model.safetensors") and not self.hung_up.wait(0.1):
                self.wfile.write(bytes(10**6))
        except OSError:
            self.hung_up.set()

    def log_message(self, *arguments):
        pass


@pytest.mark.slow
def test_the_first_download_shows_its_progress_and_stops_when_nobody_waits(tmp_path):
    hub = ThreadingHTTPServer(("127.0.0.1", 0), EndlessHub)
    threading.Thread(target=hub.serve_forever, daemon=True).start()
    variables = {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "HF_HUB_OFFLINE": "0",
        "SEAMLINE_MODEL_DIR": str(tmp_path / "models"),
    }
    with hub, Server(tmp_path, **variables) as server:
        words = set()
        with closing(server.events("/draft/check", DRAFT)) as events:
            for event in events:
                assert event["type"] in ("read", "progress"), event
                if "MB of 10.0 GB" in event.get("words", ""):
                    words.add(event["words"])
                if len(words) == 2:
                    break
        [download] = psutil.Process(server.process.pid).children()
        assert EndlessHub.hung_up.wait(60)
        download.wait(60)
        assert not list(tmp_path.rglob("*.incomplete"))
        hub.shutdown()
