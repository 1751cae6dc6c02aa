"""Keeping to the documents that the published runs read."""

import json
from urllib.parse import parse_qs, urlparse

import pytest
from support import atom_feed, stories

from seamline.config.loading import load_config, load_sources
from seamline.corpora import arxiv
from seamline.corpora.published_lists import list_key, read_list
from seamline.corpora.records import Document
from seamline.corpora.selection import Selection
from seamline.errors import SeamlineError
from seamline.planning.files import corpus_files, published_list

CONFIG = load_config({"preset": "full", "as_published": True})


def test_the_lists_serve_every_corpus_of_those_files_and_only_when_asked():
    sizes = {
        "rocstories": 47637,
        "story_questions": 47637,
        "arxiv": 34168,
        "arxiv_abstracts": 34168,
    }
    lists = {name: published_list(CONFIG, name) for name in CONFIG.corpora}
    assert {name: len(read_list(*paths)) for name, paths in lists.items() if paths} == sizes
    assert not published_list(load_config({"preset": "full"}), "arxiv")
    [(_, path)] = corpus_files(CONFIG, load_sources(CONFIG), "arxiv")
    assert path.endswith("published.jsonl")


def test_only_listed_stories_train_however_they_are_punctuated(tmp_path):
    texts = stories(10)
    files = []
    for split, part in {"train": texts[:6], "validation": texts[6:8], "test": texts[8:]}.items():
        files.append((split, tmp_path / f"{split}.tsv"))
        files[-1][1].write_text("".join("\t".join(story) + "\n" for story in part))
    copies = [Document("", "", text=" ".join(story).upper().replace(".", " !")) for story in texts]
    listed = {list_key(copy, "story_tsv") for copy in copies[:3]} | {"0" * 10}
    selection = Selection(CONFIG.corpora["rocstories"], files, listed=listed)
    assert [document.sentences for document in selection.documents()] == texts[:3] + texts[6:]
    assert selection.report()["listed"] == {"found": 3, "of": 4}
    with pytest.raises(SeamlineError, match="as_published=false"):
        Selection(CONFIG.corpora["rocstories"], files, listed={"0" * 10})


def test_abstracts_come_by_id_past_short_pages_and_withdrawn_papers(
    serve, tmp_path, monkeypatch, no_backoff
):
    monkeypatch.setattr(arxiv, "IDS_AT_A_TIME", 3)
    ids, requests = [f"2504.0000{number}" for number in range(6)], []

    def reply(path):
        query = parse_qs(urlparse(path).query)
        asked = query["id_list"][0].split(",")
        assert int(query["max_results"][0]) == len(asked)
        requests.append(asked)
        served = {1: [], 2: asked[:1]}.get(len(requests), asked)
        records = [{"id": key, "text": "" if key == ids[4] else "Text."} for key in served]
        return 200, atom_feed(records, len(asked))

    changes = {"url": serve(reply), "seconds_between_requests": 0}
    arxiv.fetch_by_id(load_sources(CONFIG).arxiv.model_copy(update=changes), ids, tmp_path / "out")
    fetched = [json.loads(line)["id"] for line in (tmp_path / "out").read_text().splitlines()]
    assert fetched == [f"{key}v1" for key in ids if key != ids[4]]
    assert requests == [ids[:3], ids[:3], ids[1:3], ids[3:], [ids[4]]]
