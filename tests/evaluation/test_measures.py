"""The measures' samples, and the way of their figures into the docs."""

import shutil

import numpy as np
import pytest
from regenerate_docs import regenerate
from support import jsonl

from seamline.corpora import gum
from seamline.corpora.predictions import Prediction
from seamline.corpora.splits import split_of
from seamline.errors import SeamlineError
from seamline.evaluation.gapped_texts import GAPS, draw_texts
from seamline.evaluation.measures import Measured, write_measure
from seamline.evaluation.pronouns import Window, figures_in_both_orders, sample_of
from seamline.evaluation.scoring import calibration_baseline
from seamline.linguistics import sieve
from seamline.runtime.paths import ROOT

TEMPLATES = sorted(path.stem for path in (ROOT / "docs/results/templates").glob("*.j2"))


def test_a_gapped_text_is_its_paragraph_with_spares_from_the_same_document(tmp_path):
    records = [
        {
            "document": f"d{document}",
            "genre": ("a", "unseen")[document % 2],
            "text": " ".join(f"Hen {document} laid egg {paragraph}x{n} today." for n in range(11)),
        }
        for document in range(200)
        for paragraph in range(2)
    ]
    (tmp_path / "prose.jsonl").write_text(jsonl(records))
    texts = list(draw_texts([tmp_path / "prose.jsonl"], "validation", 2, ["unseen"]))
    assert len(texts) == 2
    for text in texts:
        paragraphs = [record["text"] for record in records if record["document"] == text.document]
        assert split_of(text.document) == "validation"
        assert all(text.segments[:-1])
        pairs = zip(text.segments, [*text.candidates[:GAPS], ""], strict=True)
        paragraphs.remove(" ".join(part for pair in pairs for part in pair if part))
        assert [spare in paragraphs[0] for spare in text.candidates[GAPS:]] == [True, True]


def test_a_resolver_that_counts_on_order_is_measured_in_both_and_paired_with_the_sieve(parser):
    texts = ["Mary sang.", "She left.", "Anna danced."]
    entities = [("mary", 0, 4, True), ("mary", 0, 3, False), ("anna", 0, 4, True)]
    gold = [
        gum.GoldSentence("a", text, False, [gum.GoldMention(*entity)])
        for text, entity in zip(texts, entities, strict=True)
    ]
    window = Window(gold, parser.parse(texts))
    assert [sentence.text for sentence in window.shuffled().gold][-2:] == [texts[2], texts[1]]
    without_anna = Window(gold[:2], window.parsed[:2])
    measured = figures_in_both_orders([window, without_anna], sieve.resolve_to_nearest)
    values = {figure.figure: figure.value for figure in measured}
    assert values["sieve/recall"] == 0.5  # it abstains between Mary and Anna
    assert (values["true_order/recall"], values["true_order/recall_over_sieve"]) == (1, 0.5)
    assert (values["shuffled/recall"], values["shuffled/recall_over_sieve"]) == (0.5, 0)


def test_a_sample_of_windows_covers_each_document_and_is_part_of_a_larger_one():
    windows = [
        Window([gum.GoldSentence(document, f"Line {number}.", False, [])], [])
        for document, length in {"long": 9, "short": 1}.items()
        for number in range(length)
    ]
    small, large = sample_of(windows, 2), sample_of(windows, 5)
    assert [window.gold[0].document for window in small] == ["long", "long", "short"]
    assert all(window in large for window in small)


def test_gum_gives_written_paragraphs_and_nested_mentions(tmp_path):
    def sentence(key, opening=""):
        words = [("His", "PRON", 2, "Entity=(1-animal(2-person)"), ("dog", "NOUN", 0, "Entity=1)")]
        lines = [f"{opening}# sent_id = GUM_{key}", "# text = His dog"]
        for number, (form, kind, head, notes) in enumerate(words, 1):
            lines.append(f"{number}\t{form}\t_\t{kind}\t_\t_\t{head}\t_\t_\t{notes}")
        return "\n".join(lines)

    blocks = [sentence("news_a-1", "# newdoc id = GUM_news_a\n"), sentence("news_a-2")]
    blocks += [sentence("news_a-3", "# newpar\n"), sentence("vlog_b-1", "# newdoc id = b\n")]
    path = tmp_path / "gum.conllu"
    path.write_text("\n\n".join(blocks))
    assert [len(paragraph.sentences) for paragraph in gum.written_paragraphs(path)] == [2, 1]
    assert next(gum.read_sentences(path)).mentions == [("2", 0, 3, False), ("1", 0, 7, True)]
    path.write_text("<html>")
    with pytest.raises(SeamlineError, match="is not GUM"):
        gum.written_paragraphs(path)


def test_the_calibration_error_by_chance_is_a_binomials_mean_deviation():
    run = {str(n): Prediction(str(n), slot=0, confidence=0.5) for n in range(100)}
    expected = 0.05 * np.sqrt(2 / np.pi)
    error = calibration_baseline(run)["calibration_error_by_chance"].value
    assert error == pytest.approx(expected, abs=0.003)


@pytest.fixture
def root(tmp_path):
    """A checkout whose shipped figures are made up."""
    folder = shutil.copytree(ROOT / "docs/results", tmp_path / "docs/results") / "shipped"
    for path in folder.glob("*.csv"):
        if path.stem.startswith(("tables", "fill", "fits", "gum")):
            path.unlink()
    lines = ["kind,corpus,split,row,metric,value,low,high,n,genre"]
    for corpus in ("prose", "prose_questions", "rocstories", "nips", "toefl", "arxiv"):
        for row, value in {"best": 0.75, "fast": 0.5, "likelihood": 0.4}.items():
            for metric in ("tau", "pmr", "accuracy", "calibration_error"):
                lines.append(f"score,{corpus},test,{row},{metric},{value},0.25,0.875,1000,")
                lines.append(f"score,{corpus},validation,{row},{metric},0,0,0,2,")
                lines.append(f"genre_score,{corpus},test,{row},{metric},0.3,0.2,0.4,10,onestop")
    (folder / "tables.csv").write_text("\n".join(lines))
    tasks = ("ordering", "insertion")
    measures = {
        "fill-best-test-8": ["gaps_right", "texts_right"],
        "fits-best-test-9": ["true_doubted", "strays_doubted"],
    }
    for model in ("best", "fast"):
        errors = [f"{task}/calibration_error{end}" for task in tasks for end in ("", "_by_chance")]
        measures[f"gum-{model}-9"] = errors
    for name, figures in measures.items():
        write_measure(folder / f"{name}.csv", [Measured(f, 0.6, 0.5, 0.7, 48) for f in figures])
    return tmp_path


def test_every_template_fills_its_region_and_the_rest_of_the_page_stays(root):
    regions = [f"<!-- generated: {name} -->\nstale\n<!-- end -->" for name in TEMPLATES]
    (root / "docs/results/templates/one.j2").write_text('{{ score("nips", "fast", "tau").n }}\n')
    sentence = "Of <!-- generated: one -->{}<!-- end --> abstracts."
    (root / "README.md").write_text("\n\n".join([sentence.format(5), *regions]))
    regenerate(root)
    text = (root / "README.md").read_text()
    assert text.startswith(sentence.format(1000))
    assert "stale" not in text
    assert "| Prose, whole order right | 75.0% [25.0, 87.5] | 50.0% [25.0, 87.5] | |\n" in text
    assert "| 0.500 [0.250, 0.875] | Pruned Graph: 0.822; its vote: 0.847 |\n" in text
    assert "| 1,000 of TOEFL | 75.0 [25.0, 87.5] | 50.0 [25.0, 87.5] |\n" in text
    assert "On 48 test paragraphs" in text


@pytest.mark.parametrize(
    ("region", "message"),
    [
        ("fill -->\n<!-- end -->", "2 files like fill-best-test"),
        ("fil -->\n<!-- end -->", "region fil: TemplateNotFound"),
        ("fits -->\n<!-- generated: fits -->\n<!-- end -->", "without its <!-- end -->"),
    ],
)
def test_a_region_that_cannot_be_made_changes_no_page(root, region, message):
    write_measure(root / "docs/results/shipped/fill-best-test-2.csv", [])
    good = "<!-- generated: fits -->\n<!-- end -->"
    (root / "README.md").write_text(good)
    (root / "docs/page.md").write_text(f"<!-- generated: {region}")
    with pytest.raises(SeamlineError, match=message):
        regenerate(root)
    assert (root / "README.md").read_text() == good
