import re
from collections import Counter
from itertools import count

import pytest
from torch_geometric.data import Batch

from seamline.corpora.prose.blocks import Block, Kind, WholeDocument, write_whole_documents
from seamline.corpora.prose.passages import read_passages
from seamline.corpora.puzzles import make_puzzles
from seamline.graphs.insertion import build_insertion_graphs
from seamline.graphs.store import load_graphs, save_graphs
from seamline.models.insertion.slots import passage_of, questions_of


def document(layout, name="a", genre="news"):
    """Each number of `layout` is a paragraph of so many numbered sentences."""
    numbers, blocks = count(), []
    for part in layout:
        if isinstance(part, Kind):
            blocks.append(Block(part, "This is in no passage."))
        else:
            sentences = [f"She fired pot {next(numbers)} that day." for _ in range(part)]
            blocks.append(Block(Kind.PROSE, " ".join(sentences)))
    return WholeDocument(f"{genre}/{name}", genre, blocks)


def passages(tmp_path, documents):
    write_whole_documents(tmp_path / "documents.parquet", documents)
    return list(read_passages(tmp_path / "documents.parquet"))


def numbers_in(sentences):
    return [int(re.search(r"\d+", sentence)[0]) for sentence in sentences]


def test_a_passage_is_four_to_eight_consecutive_sentences_across_a_marked_break(tmp_path):
    openers = {0, 3, 4, 13, 15}
    drawn = passages(tmp_path, [document([3, 1, 9, 2, 5], str(name)) for name in range(60)])
    assert {len(passage.sentences) for passage in drawn} == {4, 5, 6, 7, 8}
    uses = Counter()
    for passage in drawn:
        numbers = numbers_in(passage.sentences)
        assert numbers == list(range(numbers[0], numbers[-1] + 1))
        assert openers & set(numbers[1:])
        marked = [sentence for sentence in passage.sentences if sentence.startswith("\n\n")]
        assert set(numbers_in(marked)) == openers & set(numbers)
        uses.update((passage.group, number) for number in numbers)
    assert set(uses.values()) == {1}


@pytest.mark.parametrize("hole", sorted(set(Kind) - {Kind.PROSE}))
def test_no_passage_spans_a_block_that_is_no_prose(tmp_path, hole):
    drawn = passages(tmp_path, [document([2, 2, hole, 6, hole, 1, 2], str(n)) for n in range(20)])
    assert [numbers_in(passage.sentences) for passage in drawn] == [[0, 1, 2, 3]] * 20


def test_a_long_article_gives_eight_passages_whatever_other_documents_there_are(tmp_path):
    article = document([3] * 80, genre="wikipedia")
    alone = passages(tmp_path, [article])
    assert len(alone) == 8
    assert passages(tmp_path, [document([3] * 9), article])[-8:] == alone


def test_the_breaks_reach_a_model_through_stored_graphs(tmp_path):
    drawn = passages(tmp_path, [document([2, 1, 1, 3, 2], str(name)) for name in range(10)])
    made = [(p, *pair) for p in drawn for pair in make_puzzles(p, "insertion", 0, questions=8)]
    save_graphs(tmp_path / "graphs.pt", [build_insertion_graphs([puzzle for _, puzzle, _ in made])])
    stored = load_graphs(tmp_path / "graphs.pt")
    batch, texts = Batch.from_data_list(stored.graphs), list(stored.texts)
    batch.texts = [texts[number] for number in batch.text]
    for question, (passage, _, answer) in zip(questions_of(batch), made, strict=True):
        sentences, opens_paragraph = passage_of(question, answer.slot)
        assert sentences == [sentence.strip() for sentence in passage.sentences]
        assert opens_paragraph == [number in (0, 2, 3, 4, 7) for number in numbers_in(sentences)]
