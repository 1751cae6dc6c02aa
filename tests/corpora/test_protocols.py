from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamline.config.schema import Protocol
from seamline.corpora.protocols import distinct, rounds
from seamline.corpora.puzzles import make_puzzles
from seamline.corpora.readers import read_documents_from
from seamline.errors import SeamlineError
from seamline.records.settings import Reading

FOLDS = Protocol(label="Folds", corpus="toefl", folds=5, seeds=[1])


def questions(folder, items):
    """From (paragraph, sentence, answer), through the real reader."""
    path = folder / "questions.txt"
    path.write_text(
        "".join(
            f"Context: [A] {p}. [B] Next. [C]\nQuestion: {s}.\nAnswer: {a}\n" for p, s, a in items
        )
    )
    documents = [
        replace(d, id=str(n))
        for n, d in enumerate(read_documents_from(path, Reading(format="toefl")))
    ]
    return zip(*(pair for d in documents for pair in make_puzzles(d, "insertion", 0)), strict=True)


@given(st.lists(st.tuples(st.integers(0, 39), st.integers(0, 99)), max_size=25), st.integers(0, 99))
def test_no_paragraph_or_sentence_lies_on_two_sides_of_a_split(tmp_path_factory, more, seed):
    numbers = [*((n, n) for n in range(40)), *more]
    items = [(f"Paragraph {p}", f"Sentence {s}", "B") for p, s in numbers]
    puzzles, answers = questions(tmp_path_factory.getbasetemp(), items)
    made = rounds(FOLDS, puzzles, answers, seed)
    for parts in made:
        assert all(parts)
        for text in (0, 1):
            sides = [{items[int(key)][text] for key in part} for part in parts]
            assert sum(map(len, sides)) == len(set().union(*sides))
    scored = [items[int(key)][1] for parts in made for key in parts.test]
    assert sorted(scored) == sorted({sentence for _, sentence, _ in items})


def test_repeats_count_once_and_a_conflict_not_at_all(tmp_path):
    items = [
        ("One", "X", "A"),
        ("One too", "x!", "A"),
        ("Two", "Y", "B"),
        ("Two", "Y", "C"),
        ("One", "Z", "C"),
    ]
    kept, repeats, conflicting = distinct(*questions(tmp_path, items))
    assert ([answer.id for answer in kept], repeats, conflicting) == (["0", "4"], 1, 2)


def test_the_papers_shares_hold_out_7_and_78_of_156_and_the_seed_redraws_only_folds(tmp_path):
    puzzles, answers = questions(tmp_path, [(f"P{n}", f"S{n}", "A") for n in range(156)])
    for share, held in ((0.05, 7), (0.5, 78)):
        protocol = Protocol(label="", corpus="toefl", share=share, seeds=[1])
        [made] = rounds(protocol, puzzles, answers, 1)
        assert list(map(len, made)) == [156 - held, 0, held]
        assert rounds(protocol, puzzles, answers, 2) == [made]
    assert rounds(FOLDS, puzzles, answers, 1) != rounds(FOLDS, puzzles, answers, 2)
    with pytest.raises(SeamlineError, match="4 paragraphs are too few for 5 folds"):
        rounds(FOLDS, puzzles[:4], answers[:4], 1)
