"""The preparation stages, a few documents at a time, against the whole corpus in memory."""

from dataclasses import asdict, replace

import pytest
import torch
from support import experiment, graphs_of, paragraphs, puzzles_of, stories

from seamline.corpora.records import PUZZLES
from seamline.corpora.splits import sampled
from seamline.errors import DamagedFileError
from seamline.evaluation.stage_summaries import EMBEDDING, PIPELINE
from seamline.graphs.store import load_graphs
from seamline.linguistics import spacy_backend
from seamline.linguistics.parsing import next_parses
from seamline.runtime import streaming
from seamline.runtime.paths import model_dir
from seamline.runtime.pretrained import ENCODER
from seamline.steps import embed, graphs, parse, resolve


@pytest.fixture
def prepared(minilm, cache_dir, tmp_path, monkeypatch):
    monkeypatch.setattr(streaming, "WINDOW", 3)
    names = "puzzles", "encoder", "pipeline", "parses", "resolved", "embedded", "graphs"
    puzzles, encoder, pipeline, parses, resolved, embedded, output = map(tmp_path.joinpath, names)
    ENCODER.write_json(encoder, asdict(minilm))
    PIPELINE.write_json(pipeline, {"name": spacy_backend.fetch(model_dir(None))})
    models, job = model_dir(None), (cache_dir, "cpu", None)

    def run(row, given):
        features, wanted = row.recipe.features, row.preparation.graphs
        PUZZLES.write_rows(puzzles, map(vars, given))
        parse.main(puzzles, "spacy", pipeline, models, *job, parses)
        resolve.main(puzzles, parses, features.coreference, None, None, models, *job, resolved)
        embed.main(puzzles, resolved, None, encoder, features.pooling, *job, embedded)
        view = wanted.shape, wanted.view, wanted.limit, wanted.validation_limit
        graphs.main(puzzles, *view, resolved, embedded, encoder, cache_dir, output)
        return load_graphs(output), EMBEDDING.read_json(embedded)

    return run


def assert_same(ours, theirs):
    assert (ours.ids, ours.splits) == (theirs.ids, theirs.splits)
    assert (ours.texts, ours.entities) == (theirs.texts, theirs.entities)
    torch.testing.assert_close(*([g.to_dict() for g in each.graphs] for each in (ours, theirs)))


def test_windows_give_the_graphs_of_the_whole(prepared, parser, minilm, cache_dir):
    row = experiment("pruned_graph")
    puzzles, _ = puzzles_of(stories(4), "ordering", ["train", "test"])  # each story comes twice
    found, report = prepared(row, puzzles)
    assert_same(found, graphs_of(puzzles, row, parser, minilm, cache_dir))
    assert report["texts"] == len(found.texts) == 20


def test_an_inserters_limits_leave_its_other_questions_out(prepared, parser, minilm, cache_dir):
    row = experiment("se_grn", training={"limit": 2, "validation_limit": 1})
    puzzles, _ = puzzles_of(paragraphs(3), "insertion", ["train", "validation", "test"])
    puzzles = [replace(puzzle, id=str(number)) for number, puzzle in enumerate(puzzles)]
    found, _ = prepared(row, puzzles)
    assert found.splits == ["train"] * 2 + ["validation"] + ["test"] * 3
    kept = sampled(sampled(puzzles, "train", 2), "validation", 1)
    assert_same(found, graphs_of(kept, row, parser, minilm, cache_dir))


@pytest.mark.parametrize("stored", [["It fell."], ["Tom ran.", "It fell."]])
def test_the_parses_of_other_puzzles_are_refused(parser, stored):
    with pytest.raises(DamagedFileError, match="not those of these puzzles"):
        next_parses(iter(parser.table(stored).to_pylist()), ["It fell.", "Tom ran."])
