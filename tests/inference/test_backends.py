"""The shipped models on ONNX Runtime, against PyTorch; and the files that they are converted to."""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from unittest.mock import Mock

import numpy as np
import pytest
import torch
from dag import with_startup
from onnxruntime.capi.onnxruntime_pybind11_state import Fail
from support import CPU, paragraphs, stories

import seamline
from seamline.inference import loading
from seamline.inference.answers import Shuffled
from seamline.inference.inserter import as_inserter
from seamline.inference.onnx_backend import export, sessions
from seamline.inference.onnx_backend.outliers import SmoothedLinear, SplitLinear
from seamline.inference.onnx_backend.sessions import OnnxBackend
from seamline.inference.onnx_backend.store import Converted
from seamline.inference.torch_backend.networks import TorchBackend, TorchNetwork
from seamline.runtime import cores
from seamline.runtime.run_folder import SHIPPED
from seamline.text.question import Question
from seamline.tool import models

QUESTIONS = [Question(["", own[0], *own[2:4]], own[1]) for own in (*stories(3), *paragraphs(1))]
LIKELIHOOD = SHIPPED / "likelihood"
WATCH = """
import os, sys

def watch(event, arguments):
    heavy = {"torch", "torch_geometric", "transformers", "polars", "snakemake", "nltk", "pyarrow"}
    if event == "socket.connect" or (event == "import" and arguments[0] in heavy):
        print("seen:", event, arguments[0], file=sys.stderr, flush=True)
        os._exit(9)

sys.addaudithook(watch)
"""


@pytest.fixture(scope="module")
def both():
    """The default inserter with the language model beside it, on each back end."""

    def with_language_model(load):
        return replace(as_inserter(load(SHIPPED / "best")), likelihood=load(LIKELIHOOD).likelihood)

    return (
        with_language_model(lambda folder: loading.load_on(folder, "cpu")),
        with_language_model(lambda folder: loading.load(folder, TorchBackend(CPU))),
    )


def test_the_two_back_ends_read_the_same_tokens(both):
    texts = ["A [SEP] </s> <|endoftext|> naïve  café.", "word " * 300]
    ours, theirs = ([m.judge.reader.tokenize(texts), m.likelihood.tokens(texts[0])] for m in both)
    assert ours == theirs


@pytest.mark.parametrize("part", ["orderer", "judge", "likelihood"])
def test_the_two_back_ends_agree_on_each_networks_scores(both, part):
    def scores(model):
        if part == "likelihood":
            return np.diff(model.likelihood.gains(QUESTIONS))
        return np.diff([e.scores[:, int(part == "judge")] for e in model.evidence(QUESTIONS)])

    ours, theirs = map(scores, both)
    assert 0 < (ours - theirs).std() < (0.35 if part == "likelihood" else 0.15) * theirs.std()


def test_the_two_back_ends_give_the_same_orders_but_for_close_calls():
    documents = list(map(Shuffled, stories(20)))
    ours = loading.load_on(SHIPPED / "fast", "cpu").rank(documents)
    exact = loading.load(SHIPPED / "fast", TorchBackend(CPU))
    theirs = exact.rank(documents)
    behind = [  # in log-odds, by the float32 scores
        np.ptp(scores.of([a.orders[0], b.orders[0]]))
        for scores, a, b in zip(exact.scores(stories(20)), ours, theirs, strict=True)
    ]
    assert np.mean(behind) < 0.08
    assert max(behind) < 1
    assert [a.chances[0] for a in ours] == pytest.approx([b.chances[0] for b in theirs], abs=0.1)


def test_an_answer_depends_neither_on_other_documents_nor_on_the_cores(monkeypatch):
    documents, found = list(map(Shuffled, [*stories(5), *paragraphs(2)])), []
    for threads in ("1", "3"):
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        monkeypatch.setattr(sessions, "_IN_USE", {})  # an open session keeps its threads
        model = loading.load_on(SHIPPED / "fast", "cpu")
        found += [model.rank(documents), [model.rank([each])[0] for each in documents]]
    assert found[1:] == found[:-1]


@pytest.mark.parametrize(
    "arguments",
    [["order"], ["order", "--model", "fast"], ["insert", "--sentence", "He won."], ["split"]],
)
def test_a_warm_answer_needs_no_training_stack_and_no_network(both, arguments, tmp_path):
    seamline.order(stories(1)[0], model="fast")
    result = subprocess.run(
        [sys.executable, "-m", "seamline", *arguments, "-"],
        input="Tom ran a race. It was hot. He was tired. The crowd cheered.",
        env=with_startup(tmp_path, WATCH) | {"CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "Tom ran a race." in result.stdout


@pytest.mark.parametrize("outputs", [5, 50])
def test_smoothing_evens_the_channels_out_and_only_rounds_the_product(outputs):
    torch.manual_seed(0)
    layer, x = torch.nn.Linear(40, outputs), torch.randn(2, 3, 40) * torch.logspace(-1, 2, 40)
    smoothed = SmoothedLinear(layer, x.flatten(0, 1))
    assert (smoothed(x) - layer(x)).norm() < 0.02 * layer(x).norm()
    assert smoothed.shrink[-1] < smoothed.shrink[0] / 2
    split = SplitLinear(layer, x.flatten(0, 1))
    assert (split(x) - layer(x)).norm() < 0.002 * layer(x).norm()
    assert not split.rounded.integers[-10:].any()


def test_a_file_is_converted_once_and_again_if_it_is_damaged_or_outdated(tmp_path):
    made = []

    def convert(target):
        target.write_bytes(b"half")
        time.sleep(0.05)
        target.write_bytes(b"whole")
        made.append(target)

    def content(name="one"):
        return Converted(tmp_path, name, convert).path().read_bytes()

    with ThreadPoolExecutor(4) as pool:
        assert (set(pool.map(content, ["one"] * 4)), len(made)) == ({b"whole"}, 1)
    next(tmp_path.glob("*.onnx")).write_bytes(b"whale")
    assert (content(), content(), len(made)) == (b"whole", b"whole", 2)
    assert (content("two"), len(made), len(list(tmp_path.glob("*.onnx")))) == (b"whole", 3, 2)


def test_a_conversion_that_fails_leaves_nothing(tmp_path):
    with pytest.raises(ZeroDivisionError):
        Converted(tmp_path, "one", lambda target: target.write_text("half") / 0).path()
    assert [path.suffix for path in tmp_path.iterdir()] in ([], [".lock"])


@pytest.mark.parametrize("error", [Fail("the graph is\nodd"), MemoryError()])
def test_if_the_conversion_fails_pytorch_answers(tmp_path, monkeypatch, caplog, error):
    monkeypatch.setenv("SEAMLINE_MODEL_DIR", str(tmp_path))
    monkeypatch.setattr(export, "export", Mock(side_effect=error))
    assert isinstance(loading.load_on(SHIPPED / "fast", "cpu").reader.network, TorchNetwork)
    assert re.search("cannot convert fast: (the graph is odd|MemoryError);", caplog.text)


def test_a_conversion_removes_the_files_that_no_shipped_model_uses(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "export", lambda source, target: target.write_text(source.name))
    (tmp_path / "0123456789abcdef-0123456789abcdef.onnx").write_text("of an earlier release")
    for name in ("fast", "best"):
        OnnxBackend(tmp_path).network(SHIPPED / name)
    assert sorted(path.read_text() for path in tmp_path.glob("*.onnx")) == ["best", "fast"]


def test_threads_load_a_model_once_and_it_stays_and_shares_its_networks(monkeypatch):
    counted = Mock(wraps=loading.load_on)
    monkeypatch.setattr(loading, "load_on", counted)
    monkeypatch.setattr(models, "_KEPT", {})
    asked = [("best", "ordering"), ("best", "insertion"), ("fast", "ordering")] * 3
    with ThreadPoolExecutor(9) as pool:
        orderer, inserter, *_ = pool.map(lambda pair: models.load(*pair, "cpu"), asked)
    assert counted.call_count == 3
    assert orderer.reader.network is inserter.orderer.reader.network


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"cpu.max": "150000 100000"}, 2),
        ({"cpu.max": "max 100000"}, 8),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 8),
    ],
)
def test_a_containers_quota_limits_the_cores(tmp_path, monkeypatch, files, expected):
    (tmp_path / "cpu").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(f"{content}\n")
    monkeypatch.setattr(cores, "CGROUP", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(8), raising=False)
    assert cores.present_cores() == expected


def test_with_nowhere_to_write_pytorch_answers(tmp_path, monkeypatch, caplog):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("SEAMLINE_MODEL_DIR", str(tmp_path / "a file"))
    assert isinstance(loading.load_on(SHIPPED / "fast", "cpu").reader.network, TorchNetwork)
    assert "SEAMLINE_MODEL_DIR" in caplog.text


@pytest.mark.slow
def test_two_processes_that_start_together_convert_once(tmp_path):
    command = [sys.executable, "-m", "seamline", "order", "-", "--model", "fast", "--device", "cpu"]
    settings = {"input": " ".join(stories(1)[0]), "capture_output": True, "text": True}
    environment = os.environ | {"SEAMLINE_MODEL_DIR": str(tmp_path)}
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda _: subprocess.run(command, env=environment, **settings), "ab")
    assert one.stdout == other.stdout != ""
    assert (one.stderr + other.stderr).count("preparing fast") == 1
    assert OnnxBackend(tmp_path / "converted").network(SHIPPED / "fast").tokenizer


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_the_first_use_of_the_default_fits_a_laptop(tmp_path):
    # Not getrusage, whose peak a child inherits from this process.
    measured = "import seamline; seamline.insert('Bees hum. They fly.', 'Yes.');"
    measured += "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    environment = os.environ | {"SEAMLINE_MODEL_DIR": str(tmp_path), "CUDA_VISIBLE_DEVICES": ""}
    kilobytes = [
        int(subprocess.check_output([sys.executable, "-c", measured], env=environment))
        for _ in ("converting", "warm")
    ]
    assert kilobytes[0] < 3e6
    assert kilobytes[1] < 1.5e6


def first_use(tmp_path, **settings):
    """What `order` says with empty caches."""
    empty = {name: str(tmp_path) for name in ("HF_HOME", "HF_HUB_CACHE", "SEAMLINE_MODEL_DIR")}
    ended = subprocess.run(
        [sys.executable, "-m", "seamline", "order", "-", "--device", "cpu"],
        input=" ".join(stories(1)[0]),
        env=os.environ | empty | settings,
        capture_output=True,
        text=True,
    )
    assert ended.returncode == 2
    assert "Traceback" not in ended.stderr
    return ended.stderr.splitlines()


@pytest.mark.slow
def test_offline_with_an_empty_cache_the_error_says_so(tmp_path):
    error = first_use(tmp_path, HF_HUB_OFFLINE="1")[-1]
    assert re.fullmatch(r"error: cannot download \S+: it is not on this machine, .*", error)


@pytest.mark.slow
def test_a_download_is_announced_with_its_whole_size_and_its_failure_is_brief(tmp_path):
    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200)
            self.send_header("Content-Length", "700000000")
            self.send_header("ETag", "abc")
            self.send_header("X-Repo-Commit", self.path.split("/")[4])
            self.end_headers()

        def do_GET(self):
            self.send_error(403)

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        Thread(target=hub.serve_forever, daemon=True).start()
        said = first_use(tmp_path, HF_ENDPOINT=f"http://127.0.0.1:{hub.server_port}")
        hub.shutdown()
    assert re.fullmatch(r"downloading \S+ and \S+ \(1,400 MB\); later runs .*", said[0])
    assert said[-1].startswith("error: cannot download FacebookAI/")
    assert "403" in said[-1]
    assert len(said[-1]) < 300
