import json

import pytest
from dag import TABLES, snakemake, write_config
from support import SAMPLE, atom_feed, stories


@pytest.fixture(scope="session")
def served():
    lines = ["\t".join(story) + "\r\n" for story in stories(36)]
    return {
        "/rocstories/train.tsv": "".join(lines[:25]).encode(),
        "/rocstories/valid.tsv": "".join(lines[24:30]).encode(),
        "/rocstories/test.tsv": "".join(lines[30:]).encode(),
        "/toefl/toefl.txt": (SAMPLE / "questions.txt").read_bytes(),
    }


@pytest.fixture(scope="session")
def finished(tmp_path_factory, serve, served, parser):
    """A folder in which the workflow has run from download to tables."""
    workdir = tmp_path_factory.mktemp("my work")
    abstracts = map(json.loads, (SAMPLE / "paragraphs.jsonl").read_text().splitlines()[:40])
    feed = atom_feed(list(abstracts), 40)
    write_config(workdir, serve(lambda path: (200, served.get(path, feed))), served)
    snakemake(workdir, TABLES)
    return workdir
