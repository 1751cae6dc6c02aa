"""Plain helpers that several test files use."""

import json
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import escape

import torch

from seamline.config.loading import built_in, load_config
from seamline.corpora.puzzles import make_puzzles
from seamline.corpora.questions import in_sentences
from seamline.corpora.readers import read_documents_from
from seamline.corpora.records import Document
from seamline.embedding.encoder import Encoder
from seamline.graphs.insertion import build_insertion_graphs
from seamline.graphs.ordering import build_ordering_graphs
from seamline.linguistics import sieve
from seamline.linguistics.resolution import resolve_document
from seamline.models.registry import MODELS
from seamline.planning.plan import Plan
from seamline.records.settings import Reading
from seamline.runtime.paths import ROOT
from seamline.text.splitting import split_sentences

DATA = Path(__file__).parent / "data"
SAMPLE = ROOT / "resources" / "sample"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
OWN_ROWS = ["likelihood", "fast", "best", "judge"]  # whose weights are shipped
CPU = torch.device("cpu")


def cases(name):
    return [json.loads(line) for line in (DATA / name).read_text(encoding="utf-8").splitlines()]


def stories(count):
    return [
        story.sentences
        for story in islice(
            read_documents_from(SAMPLE / "stories.tsv", Reading(format="story_tsv")), count
        )
    ]


def paragraphs(count):
    documents = islice(
        read_documents_from(SAMPLE / "paragraphs.jsonl", Reading(format="abstracts_jsonl")), count
    )
    return [split_sentences(document.text) for document in documents]


def puzzles_of(texts, task, splits=("train",)):
    """The puzzles and the answers of `texts`; each split gets the same ones."""
    pairs = [
        pair
        for split in splits
        for number, text in enumerate(texts)
        for pair in make_puzzles(Document(str(number), str(number), split, None, text), task, 0)
    ]
    return [puzzle for puzzle, _ in pairs], [answer for _, answer in pairs]


def experiment(name, **overrides):
    """A row of the test preset, or else one of the model of that name."""
    if name not in built_in("experiments") or name in OWN_ROWS:
        corpus = "rocstories" if MODELS[name].task == "ordering" else "arxiv"
        name, overrides = "mine", {"model": name, "train": corpus} | overrides
    config = load_config({"preset": "test", "experiments": {name: overrides}})
    return Plan(config).experiments[name]


def graphs_of(puzzles, row, parser, encoder, cache_dir):
    """What the rules from parse to graphs do, in memory."""
    features, graphs = row.recipe.features, row.preparation.graphs
    resolver = sieve.resolve if features.coreference == "sieve" else None
    resolved = graphs.resolution and [
        resolve_document(parser.parse(in_sentences(puzzle).parts), resolver) for puzzle in puzzles
    ]
    if row.task == "insertion":
        return build_insertion_graphs(puzzles, graphs.view, resolved)
    encode = Encoder(encoder, features.pooling, cache_dir, CPU).vectors
    return build_ordering_graphs(puzzles, resolved, graphs.shape, encode)


def atom_feed(records, total):
    entries = "".join(
        f"<entry><id>http://arxiv.org/abs/{record['id']}v1</id><title>A title</title>"
        f"<summary>{escape(record['text'])}</summary><category term='cs.CV'/></entry>"
        for record in records
    )
    return (
        "<feed xmlns='http://www.w3.org/2005/Atom' xmlns:os='http://a9.com/-/spec/opensearch/1.1/'>"
        f"<os:totalResults>{total}</os:totalResults>{entries}</feed>"
    ).encode()


def jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def records_of(outcome):
    assert outcome[0] == 0, outcome
    return [json.loads(line) for line in outcome[1].splitlines()]


def prose():
    return [split_sentences(each) for each in (DATA / "prose.txt").read_text().split("\n\n")]
