import logging
import sys

import pytest

from seamline import cli
from seamline.errors import note_once, warn_once


@pytest.fixture
def invoke(monkeypatch, capsys):
    """Runs `seamline` with these arguments, and returns its status, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["seamline", *map(str, arguments)])
        monkeypatch.setattr(logging.root, "handlers", [])
        for each in (warn_once, note_once):
            each.cache_clear()
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def command(invoke, tmp_path):
    """Runs `seamline VERB FILE ...` on this content."""

    def run(verb, content, *arguments, name="my input"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return invoke(verb, tmp_path / name, *arguments)

    return run
