"""Stanza's own English models are not used here, but real documents, pipelines and processors."""

import json
from types import SimpleNamespace

import pytest
import stanza
import torch
from stanza.pipeline.coref_processor import CorefProcessor
from stanza.utils.conll import CoNLL
from support import DATA

from seamline.errors import SeamlineError
from seamline.linguistics import resolvers, sieve, stanza_backend
from seamline.linguistics.parsing import CachedParser
from seamline.linguistics.resolution import resolve_document
from seamline.linguistics.tokens import Sentence
from seamline.runtime.hashing import content_order
from seamline.runtime.sharding import Shard

RESOLVED = {
    ("Anna lost her key.", "A neighbour helped her."): [
        "Anna lost Anna's key.",
        "A neighbour helped Anna.",
    ],
    ("Peter Smith was a doctor.", "He's late again."): [
        "Peter Smith was a doctor.",
        "Peter Smith's late again.",
    ],
    ("The children built a fort.", "They slept in the fort."): [
        "The children built a fort.",
        "The children slept in the fort.",
    ],
}


@pytest.fixture(scope="module")
def gold():
    blocks = (DATA / "parses.conllu").read_text().strip().split("\n\n")
    documents = {d.sentences[0].text: d for d in (CoNLL.conll2doc(input_str=b) for b in blocks)}
    return {
        text: Sentence(text, stanza_backend.tokens_of(d, text)) for text, d in documents.items()
    }


@pytest.mark.parametrize("story", RESOLVED)
def test_the_sieve_reads_stanza_documents(gold, story):
    result = resolve_document([gold[text] for text in story], sieve.resolve)
    assert [sentence.text for sentence in result] == RESOLVED[story]


def test_both_back_ends_fill_the_schema_alike(gold, parser):
    texts = ["Anna lost her key.", "A neighbour helped her.", "The children built a fort."]
    for from_spacy in parser.parse(texts):
        pairs = zip(from_spacy.tokens, gold[from_spacy.text].tokens, strict=True)
        assert all(vars(a) | {"lemma": ""} == vars(b) | {"lemma": ""} for a, b in pairs)


@pytest.mark.slow
def test_a_real_pipeline_gives_the_parses_that_it_was_trained_on(gold, stanza_dir, tmp_path):
    name = stanza_backend.fetch(stanza_backend.PARSING, stanza_dir)
    parser = CachedParser("stanza", name, stanza_dir, tmp_path)
    assert parser.parse(list(gold)) == list(gold.values())
    [awkward] = parser.parse(["Anna  lost it.\n\nHe's late. Again."])
    assert all(awkward.text[token.start : token.end] == token.text for token in awkward.tokens)
    assert "".join(token.text for token in awkward.tokens) == "".join(awkward.text.split())


def test_missing_models_name_both_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path / "own"))
    with pytest.raises(SeamlineError, match=f"{tmp_path}/stanza, or .* {tmp_path}/own "):
        stanza_backend.load_pipeline(stanza_backend.PARSING, tmp_path, "cpu")


def test_models_in_the_users_own_folder_are_used_and_nothing_is_fetched(tmp_path, monkeypatch):
    neural_resolver(tmp_path, [])
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path / "stanza"))
    settings = stanza_backend.COREFERENCE | {"processors": "tokenize"}
    assert stanza_backend.fetch(settings, tmp_path / "empty").startswith("Stanza")
    assert not (tmp_path / "empty").exists()


class Network:
    """Stands in for the coreference network alone: chains the given phrases wherever they occur."""

    def __init__(self, phrases):
        self.phrases = [phrase.split() for phrase in phrases]

    def build_doc(self, document):
        return document["cased_words"]

    def run(self, words):
        assert not torch.is_grad_enabled()
        spans = [
            (start, start + len(phrase))
            for start in range(len(words))
            for phrase in self.phrases
            if words[start : start + len(phrase)] == phrase
        ]
        heads = [start for start, _ in spans]
        return SimpleNamespace(span_clusters=[spans], word_clusters=[heads], zero_scores=None)


def neural_resolver(folder, phrases):
    (folder / "stanza").mkdir()
    index = {
        "en": {"lang_name": "English", "tokenize": {}, "packages": {"default": {"tokenize": "x"}}}
    }
    (folder / "stanza" / "resources.json").write_text(json.dumps(index))
    settings = stanza_backend.COREFERENCE | {"processors": "tokenize"}
    pipeline = stanza_backend.load_pipeline(settings, folder, "cpu")
    assert isinstance(pipeline, stanza.Pipeline)
    coref = CorefProcessor.__new__(CorefProcessor)
    coref._model, coref._use_zeros = Network(phrases), False
    pipeline.processors["coref"] = coref
    return stanza_backend.StanzaResolver(pipeline)


@pytest.mark.parametrize(
    ("story", "phrases"),
    list(
        zip(
            RESOLVED,
            [["Anna", "her"], ["a doctor", "Peter Smith", "He"], ["The children", "They"]],
            strict=True,
        )
    ),
)
def test_chains_become_replacements_in_any_order(gold, tmp_path, story, phrases):
    resolver = neural_resolver(tmp_path, phrases)
    for step in (1, -1):
        result = resolve_document([gold[text] for text in story[::step]], resolver)
        assert [sentence.text for sentence in result] == RESOLVED[story][::step]


def test_cached_chains_are_the_networks_and_shards_leave_it_nothing_to_do(
    gold, tmp_path, monkeypatch
):
    resolver = neural_resolver(tmp_path, ["Anna", "her"])
    documents = [[gold[text] for text in story] for story in RESOLVED]
    as_read = [[gold[story[i]] for i in content_order(story)] for story in RESOLVED]
    with monkeypatch.context() as patched:
        patched.setattr(resolvers, "_neural", lambda *_: resolver)
        for number in range(2):
            shard = resolvers.CachedStanza("name", tmp_path, tmp_path, "cpu")
            shard.fill(as_read, Shard(number, 2))
    cached = resolvers.CachedStanza("name", tmp_path, tmp_path, "cpu")
    cached.read(as_read)
    for parses in documents:
        assert resolve_document(parses, cached) == resolve_document(parses, resolver)


def test_a_mention_across_sentences_leaves_the_pronouns(gold, tmp_path):
    story = [gold["Anna lost her key."], gold["A neighbour helped her."]]
    assert neural_resolver(tmp_path, ["Anna", "her", ". A"])(story) == {}
