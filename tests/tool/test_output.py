"""`--output` never destroys a file, and no command reaches the network once its model is there."""

import os
import subprocess
import sys

import pytest
from support import DATA, jsonl, stories

from seamline.runtime.paths import model_dir

FAST = ["--model", "fast"]
STORY = stories(1)[0]
PROSE = (DATA / "prose.txt").read_text()


@pytest.mark.parametrize(
    ("verb", "name"),
    [
        ("quiz", "a.txt"),
        ("order", "a.txt"),
        ("insert", "a.txt"),
        ("fill", "a.txt"),
        ("check", "a.html"),
    ],
)
@pytest.mark.parametrize("alias", ["itself", "link", "hard link"])
def test_a_file_of_the_input_folder_is_never_replaced(invoke, tmp_path, verb, name, alias):
    source, output = tmp_path / "in" / name, tmp_path / name
    source.parent.mkdir()
    source.write_text(PROSE)
    if alias == "itself":
        output = source
    else:
        (output.symlink_to if alias == "link" else output.hardlink_to)(source)
    status, _, errors = invoke(verb, source.parent, "--output", output)
    assert (status, "is the input" in errors, source.read_text()) == (2, True, PROSE)


def test_score_replaces_none_of_its_files_and_keeps_a_link_and_its_mode(invoke, tmp_path):
    records = jsonl([{"id": "a", "sentences": STORY}])
    gold, mine, table = tmp_path / "gold/a.jsonl", tmp_path / "mine.jsonl", tmp_path / "table.md"
    gold.parent.mkdir()
    for path in (gold, mine, table):
        path.write_text(records)
    for output in (gold, mine):
        assert invoke("score", gold.parent, mine, "--output", output)[0] == 2
        assert output.read_text() == records
    table.chmod(0o600)
    (tmp_path / "link.md").symlink_to(table)
    assert invoke("score", gold, mine, "--output", tmp_path / "link.md")[0] == 0
    assert ((tmp_path / "link.md").is_symlink(), table.stat().st_mode & 0o777) == (True, 0o600)
    assert "mine" in table.read_text()


def test_a_file_that_is_redirected_into_the_command_is_its_input(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(PROSE)
    with path.open() as source:
        arguments = [sys.executable, "-m", "seamline", "quiz", "-", "--output", path]
        assert subprocess.run(arguments, stdin=source, capture_output=True).returncode == 2
    assert path.read_text() == PROSE


@pytest.mark.parametrize(
    ("verb", "name"),
    [
        *(
            (verb, name)
            for verb in ("order", "insert", "fill", "quiz")
            for name in ("b.txt", "b.json")
        ),
        ("check", "b.html"),
        ("check", "b.jsonl"),
    ],
)
def test_an_empty_input_leaves_the_output_as_it_was(command, tmp_path, verb, name):
    (tmp_path / name).write_text("kept")
    command(verb, "\n", "--output", tmp_path / name)
    assert (tmp_path / name).read_text() == "kept"


def test_a_closed_pipe_loses_no_file(tmp_path):
    (tmp_path / "a.jsonl").write_text(jsonl([{"sentences": STORY}] * 40))
    reader, writer = os.pipe()
    os.close(reader)
    arguments = ["order", "a.jsonl", "--output", "b.jsonl", *FAST]
    outcome = subprocess.run(
        [sys.executable, "-m", "seamline", *arguments],
        cwd=tmp_path,
        stdout=writer,
        stderr=subprocess.PIPE,
    )
    os.close(writer)
    assert len((tmp_path / "b.jsonl").read_text().splitlines()) == 40
    assert b"Traceback" not in outcome.stderr


WATCHED = """
import os, sys

def watch(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        os._exit(9)
    if event == "import" and details[0] in ("onnxruntime", "huggingface_hub"):
        switches = "ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"
        if any(os.environ.get(switch) != "1" for switch in switches):
            os._exit(8)  # before native code, whose connections no hook would see, can report

sys.addaudithook(watch)
from seamline.cli import main
main()
"""


@pytest.mark.parametrize("arguments", [["insert", "--sentence", STORY[2]], ["check"]], ids=str)
def test_a_warm_command_opens_no_connection_and_stores_no_id(command, tmp_path, arguments):
    verb, *flags = arguments
    warm = command(verb, " ".join(STORY), *flags)
    home = tmp_path / "home"
    home.mkdir()
    environment = {"HOME": str(home), "SEAMLINE_MODEL_DIR": str(model_dir(None))}
    outcome = subprocess.run(
        [sys.executable, "-c", WATCHED, verb, tmp_path / "my input", *flags],
        env=environment,
        capture_output=True,
        text=True,
    )
    assert (outcome.returncode, outcome.stdout) == warm[:2]
    assert list(home.iterdir()) == []
