"""Running the real DAG, through the real snakemake command."""

import gzip
import hashlib
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from seamline.corpora.predictions import read_predictions
from seamline.runtime.paths import ROOT

TABLES = "results/tables.md"
LABEL = "My | <b>{row}</b> '$(touch x)"


def snakemake(workdir, *arguments, root=ROOT, env=None, check=True, cores=8):
    command = [sys.executable, "-m", "snakemake", "--snakefile", root / "Snakefile"]
    command += ["--cores", str(cores)] if cores else []
    result = subprocess.run(
        [*command, *arguments],
        cwd=workdir,
        env=env,
        text=True,
        start_new_session=True,  # so that a test can kill it with all its jobs
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    assert (result.returncode == 0) == check, result.stdout
    return result.stdout


def planned_jobs(workdir, *arguments, **options):
    output = snakemake(workdir, "--dry-run", TABLES, *arguments, **options)
    jobs = dict(re.findall(r"^(\w+) +(\d+)$", output, re.MULTILINE))
    return {name: int(count) for name, count in jobs.items() if name != "total"}


def write_config(workdir, url, files):
    """The test preset's sizes on corpora that must be downloaded from `url`."""
    pinned = {}
    for path, body in files.items():
        _, corpus, name = path.split("/")
        checksum = hashlib.sha256(body).hexdigest()
        pinned.setdefault(corpus, {})[name] = {"url": url + path, "sha256": checksum}
    harvest = {"url": f"{url}/api", "queries": ["cat:cs.CV"], "submitted": ["0", "1"]}
    harvest |= {"per_query": 50, "page_size": 50, "seconds_between_requests": 0}
    (workdir / "sources.yaml").write_text(yaml.dump({"files": pinned, "arxiv": harvest}))
    config = {
        "preset": "test",
        "sources": "sources.yaml",
        "stand_ins": None,
        "experiments": {"se_graph": {"label": LABEL}},
    }
    (workdir / "config.yaml").write_text(yaml.dump(config))


def profiles(*names):
    return [word for name in names for word in ("--profile", ROOT / "profiles" / name)]


def with_startup(folder, code):
    """An environment in which every Python process runs `code` first."""
    folder.mkdir(exist_ok=True)
    (folder / "sitecustomize.py").write_text(code)
    search_path = filter(None, [str(folder), os.environ.get("PYTHONPATH")])
    return os.environ | {"PYTHONPATH": os.pathsep.join(search_path)}


def assert_same_predictions(ours, theirs, tolerance):
    """Of every file that the first working folder has."""
    files = [path.relative_to(ours) for path in ours.glob("results/*/predictions/**/*.parquet")]
    assert files
    for file in files:
        one, other = (read_predictions(folder / file).values() for folder in (ours, theirs))
        assert [(p.id, p.value) for p in one] == [(p.id, p.value) for p in other]
        expected = [p.confidence for p in other]
        assert [p.confidence for p in one] == pytest.approx(expected, abs=tolerance)


@contextmanager
def git_server(root, refuses=lambda path: None):
    """Serve the repositories under `root` on loopback, as a git host does, and yield the address.

    `refuses(path)` may give a status to answer with instead.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if status := refuses(self.path):
                self.send_error(status)
                return
            path, _, query = self.path.partition("?")
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.headers.get("Content-Encoding") == "gzip":
                sent = gzip.decompress(sent)
            request = {
                "PATH": os.environ["PATH"],
                "GIT_PROJECT_ROOT": str(root),
                "GIT_HTTP_EXPORT_ALL": "1",
                "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
                "REQUEST_METHOD": self.command,
                "PATH_INFO": path,
                "QUERY_STRING": query,
                "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            }
            backend = ["git", "-c", "uploadpack.allowFilter=true", "http-backend"]
            reply = subprocess.run(backend, input=sent, env=request, capture_output=True).stdout
            head, _, body = reply.partition(b"\r\n\r\n")
            headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
            self.send_response(int(headers.pop("Status", "200")[:3]))
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        def do_POST(self):
            self.do_GET()

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
