import csv
import json

import pytest
from support import paragraphs

from seamline.corpora.prose.blocks import Block, Kind, WholeDocument, write_whole_documents
from seamline.corpora.splits import split_of
from seamline.evaluation.check_cases import read_cases
from seamline.evaluation.planted_faults import essay_excerpts, planted_in, published_excerpts
from seamline.steps import check_fit, check_measure, check_read

TEXTS = [" ".join(sentences[:4]) for sentences in paragraphs(9)]


def documents(count):
    for number in range(count):
        blocks = [Block(Kind.PROSE, text) for text in TEXTS[number % 3 :: 3]]
        genre = "news" if number % 10 == 0 else "essay"
        yield WholeDocument(f"d{number}", genre, [Block(Kind.HEADING, "Title"), *blocks])


def test_samples_keep_to_their_split_and_to_the_documents_that_are_named():
    def names(split, among=None):
        return {e.name for e in published_excerpts(documents(90), split, 99, ["news"], among)}

    news = {f"d{number}" for number in range(0, 90, 10)}
    assert {split_of(name) for name in names("validation")} == {"validation"}
    assert names("test") > news
    assert names("test").isdisjoint(names("validation"))
    assert names("test", among={"d10", "elsewhere"}) == {"d10"}
    essays = {str(number): "Go." for number in range(20)}
    halves = [[e.name for e in essay_excerpts(essays, s, 20)] for s in ("validation", "test")]
    assert all(halves)
    assert sorted(halves[0] + halves[1]) == sorted(essays)


def test_putting_a_planted_sentence_at_its_home_gives_the_document_back():
    excerpts = published_excerpts(documents(300), "test", 20)
    for excerpt in excerpts:
        for planted in planted_in(excerpt, excerpts[0]):
            source, (start, end) = planted.document.source, planted.sentence
            assert source != excerpt.source
            restored = source[:start] + " " * (end - start) + source[end:]
            if planted.home is not None:
                home = planted.home
                restored = f"{restored[:home]} {source[start:end]} {restored[home:]}"
            assert restored.split() == excerpt.source.split()


@pytest.mark.slow
def test_the_steps_read_fit_and_measure(tmp_path):
    corpus, essays, readings = (tmp_path / name for name in ("d.parquet", "e.jsonl", "r.json"))
    write_whole_documents(corpus, documents(60))
    essays.write_text("\n".join(json.dumps({"document": n, "text": TEXTS[0]}) for n in "abcdef"))
    check_read.main(corpus, [essays], None, [], "validation", (1, 2, 1), tmp_path, "cpu", readings)
    cases, revisions = read_cases(readings)
    assert all(case.faulty is not None for case in cases if not case.is_sound)
    check_fit.main(readings, tmp_path / "check.json", tmp_path / "fit.csv")
    stored = json.loads((tmp_path / "check.json").read_text())
    assert (stored["judge"], stored["orderer"]) == revisions
    check_measure.main(readings, tmp_path / "figures.csv")
    rows = csv.DictReader((tmp_path / "figures.csv").read_text().splitlines())
    sizes = {row["figure"]: row["n"] for row in rows}
    assert sizes["published paragraphs with a finding"] == "6"
    assert sizes["students' paragraphs with a finding"] == "1"
    assert sizes["sentences moved to another paragraph whose place is found"] == "4"
