from collections import Counter, defaultdict

from hypothesis import given
from hypothesis import strategies as st

from seamline.corpora.puzzles import make_puzzles
from seamline.corpora.records import Document


def document(count, name="d"):
    return Document(name, name, "test", sentences=[f"S{n}." for n in range(count)])


@given(st.integers(2, 40), st.integers())
def test_the_answer_restores_a_shuffle(count, seed):
    [(puzzle, answer)] = make_puzzles(document(count), "ordering", seed)
    assert [puzzle.parts[index] for index in answer.order] == document(count).sentences
    assert list(make_puzzles(document(count), "ordering", seed)) == [(puzzle, answer)]


def test_every_shuffle_is_about_as_likely_as_the_others():
    pairs = (next(make_puzzles(document(3, str(n)), "ordering", 0)) for n in range(3000))
    counts = Counter(tuple(answer.order) for _, answer in pairs)
    assert len(counts) == 6
    assert all(420 < count < 580 for count in counts.values())


@given(st.integers(4, 12), st.integers(1, 30), st.integers())
def test_questions_are_distinct_and_their_answers_restore_the_text(count, wanted, seed):
    source = document(count)
    pairs = list(make_puzzles(source, "insertion", seed, wanted))
    assert len(pairs) == min(wanted, {4: 4, 5: 20}.get(count, wanted))
    assert (
        len({(*p.parts, p.missing) for p, _ in pairs})
        == len({p.id for p, _ in pairs})
        == len(pairs)
    )
    for puzzle, answer in pairs:
        assert len(puzzle.parts) == 5
        assert all(puzzle.parts[1:4])
        assert (puzzle.group, puzzle.split) == ("d", "test")
        filled = [
            *puzzle.parts[: answer.slot + 1],
            puzzle.missing,
            *puzzle.parts[answer.slot + 1 :],
        ]
        assert " ".join(filled).split() == source.sentences


def test_the_slots_positions_do_not_give_the_answer_away():
    by_layout = defaultdict(Counter)
    for number in range(6000):
        [(puzzle, answer)] = make_puzzles(document(6, str(number)), "insertion", 0)
        by_layout[tuple(len(part.split()) for part in puzzle.parts)][answer.slot] += 1
    assert sum(max(slots.values()) for slots in by_layout.values()) / 6000 < 0.29
