import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import torch
from hypothesis import settings
from support import MINILM

from seamline.linguistics import spacy_backend
from seamline.linguistics.parsing import CachedParser
from seamline.runtime import network
from seamline.runtime import pretrained as checkpoint
from seamline.runtime.paths import model_dir

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
torch.set_num_threads(1)  # the models here are tiny


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture go to one worker."""
    for item in items:
        group = "finished" if "finished" in item.fixturenames else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session", autouse=True)
def check_cache(tmp_path_factory):
    """Keep the scores of `check` out of the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEAMLINE_CHECK_CACHE", str(tmp_path_factory.mktemp("check")))
        yield


@pytest.fixture(scope="session")
def cache_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="session")
def parser(cache_dir):
    return CachedParser("spacy", spacy_backend.fetch(model_dir(None)), model_dir(None), cache_dir)


@pytest.fixture(scope="session")
def minilm():
    return checkpoint.fetch(MINILM)


@pytest.fixture(scope="session")
def stanza_dir(tmp_path_factory):
    import tiny_stanza

    folder = tmp_path_factory.mktemp("stanza")
    tiny_stanza.train(folder)
    return folder


@pytest.fixture(scope="session")
def serve():
    """Start a loopback server whose `reply(path)` gives a status, a body and perhaps headers.

    For a POST it is `reply(path, headers, JSON)`.
    """
    servers = []

    def start(reply):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.answer(*reply(self.path))

            def do_POST(self):
                sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                self.answer(*reply(self.path, self.headers, sent))

            def answer(self, status, body, *headers):
                self.send_response(status)
                for name, value in ({"Content-Length": len(body)} | dict(*headers)).items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *arguments):
                pass

        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=servers[-1].serve_forever, args=[0.01], daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="module")
def browser():
    """Start the system's Chromium, or skip the test if there is none."""
    from playwright.sync_api import expect, sync_playwright

    paths = [shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome")]
    installed = [path for path in paths if path]
    if not installed:
        pytest.skip("needs Chromium")
    # Playwright's own five seconds would make each wait a test of the machine's speed.
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed[0])


@pytest.fixture
def no_backoff(monkeypatch):
    monkeypatch.setattr(network, "FIRST_PAUSE_SECONDS", 0)


@pytest.fixture(scope="session")
def tiny_lm(tmp_path_factory):
    """A random causal model with the real one's tokenizer and chat template."""
    from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM

    folder = tmp_path_factory.mktemp("lm")
    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2}
    torch.manual_seed(0)
    config = LlamaConfig(
        vocab_size=len(tokenizer),
        num_attention_heads=2,
        max_position_embeddings=512,
        initializer_range=0.3,
        **sizes,
    )
    LlamaForCausalLM(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return checkpoint.fetch(str(folder))


@pytest.fixture(scope="session")
def tiny_bert(minilm, tmp_path_factory):
    """For the models that run their encoder, in which MiniLM takes minutes to overfit."""
    from transformers import BertConfig, BertForPreTraining

    folder, tokenizer = tmp_path_factory.mktemp("bert"), minilm.load("cpu").tokenizer
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2}
    calm = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    torch.manual_seed(0)
    config = BertConfig(num_attention_heads=2, initializer_range=0.2, **sizes, **calm)
    BertForPreTraining(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return checkpoint.fetch(str(folder))
