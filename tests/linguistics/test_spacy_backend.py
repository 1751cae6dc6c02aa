import io
import zipfile

import pytest

from seamline.errors import SeamlineError
from seamline.linguistics import spacy_backend
from seamline.linguistics.parsing import CachedParser
from seamline.linguistics.spacy_backend import FOLDER, MODEL


@pytest.fixture
def only_the_makers(monkeypatch, serve):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(spacy_backend, "_from_installed_package", lambda scratch: None)
    return lambda reply: monkeypatch.setattr(spacy_backend, "WHEEL", serve(lambda _: reply))


def test_without_conda_the_makers_wheel_is_unpacked(only_the_makers, tmp_path):
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr(f"{MODEL}/{FOLDER}/config.cfg", "[nlp]")
    only_the_makers((200, wheel.getvalue()))
    spacy_backend.fetch(tmp_path)
    assert [path.name for path in tmp_path.rglob("*")] == [FOLDER, "config.cfg"]


def test_a_failed_fetch_says_where_the_model_belongs(only_the_makers, tmp_path):
    only_the_makers((200, b"<html>"))
    with pytest.raises(SeamlineError, match=f"{FOLDER} is not in .*install micromamba"):
        spacy_backend.fetch(tmp_path)
    assert not list(tmp_path.iterdir())


def test_given_boundaries_are_kept(parser):
    [sentence] = parser.parse(["Anna left. Tom stayed."])
    assert sum(token.head == index for index, token in enumerate(sentence.tokens)) == 1


def test_an_edit_to_the_parser_outdates_its_cached_parses(parser, tmp_path, monkeypatch):
    def relations():
        [sentence] = CachedParser("spacy", "name", parser.model_dir, tmp_path).parse(["Al ran."])
        return {token.relation for token in sentence.tokens}

    assert "subject" in relations()
    monkeypatch.setattr("seamline.runtime.cache_checks.code_signature", lambda: "edited")
    monkeypatch.setattr("seamline.linguistics.spacy_backend.relation_of", lambda _: "edited")
    assert relations() == {"edited"}
