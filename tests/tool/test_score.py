import json
import random
import subprocess
import sys
from dataclasses import asdict

import numpy as np
import pytest
from scipy import stats
from support import SAMPLE, stories

import seamline
from seamline.evaluation.stage_summaries import METRICS

GOLD = [{"id": f"s{n}", "sentences": story} for n, story in enumerate(stories(30))]


def noisy(seed, share):
    rng = random.Random(seed)
    orders = (rng.sample(range(5), 5) if rng.random() < share else [0, 1, 2, 3, 4] for _ in GOLD)
    return [{"id": g["id"], "order": order} for g, order in zip(GOLD, orders, strict=True)]


def values(figures, kind="score", row="system 1"):
    return {f.metric: f.value for f in figures if (f.kind, f.row) == (kind, row)}


def command(folder, *arguments, **files):
    for name, records in files.items():
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(r) + "\n" for r in records))
    program = [sys.executable, "-X", "importtime", "-m", "seamline", "score", *arguments]
    return subprocess.run(program, cwd=folder, capture_output=True, text=True)


def test_each_metric_on_an_order_worked_by_hand():
    """B C A D E has 2 of 10 pairs inverted, keeps B C D E in order, and moves by 1, 1, 2, 0, 0."""
    found = seamline.score(
        [{"id": 1, "sentences": list("ABCDE")}], [{"id": 1, "sentences": list("BCADE")}]
    )
    expected = {"tau": 0.6, "pmr": 0, "position_accuracy": 0.4, "first_accuracy": 0}
    expected |= {"last_accuracy": 1, "lcs": 0.8, "rouge_s": 0.8, "displacement": 0.8}
    assert values(found) == pytest.approx(expected)


def test_tau_and_paired_differences_are_scipys_in_any_order_of_records():
    systems = noisy(0, 0.6), noisy(1, 0.2)
    taus = [[stats.kendalltau(r["order"], range(5)).statistic for r in s] for s in systems]
    found = seamline.score(GOLD, systems[0][::-1], systems[1])
    assert values(found)["tau"] == pytest.approx(np.mean(taus[0]))
    [gain] = [f for f in found if (f.kind, f.metric) == ("paired", "tau")]
    assert (gain.low, gain.high) == pytest.approx(
        tuple(stats.ttest_rel(*taus[::-1]).confidence_interval())
    )
    turned = seamline.score(GOLD, *systems, reference="system 2")
    assert values(turned, "paired")["tau"] == pytest.approx(-gain.value)


def test_numpys_numbers_are_read():
    plain = noisy(0, 0.5)
    arrays = [r | {"order": np.array(r["order"]), "confidence": np.float32(0.5)} for r in plain]
    assert values(seamline.score(GOLD, arrays))["tau"] == values(seamline.score(GOLD, plain))["tau"]


def test_insertions_are_read_as_slots_or_labels():
    text = (SAMPLE / "questions.txt").read_text()
    keys = [line.split()[-1] for line in text.splitlines() if line.startswith("Answer")]
    labelled = [{"id": n, "label": key} for n, key in enumerate(keys)]
    always_b = [{"id": n, "slot": 1} for n in range(len(keys))]
    found = seamline.score(SAMPLE / "questions.txt", labelled, always_b)
    assert values(found) == {"accuracy": 1}
    assert values(found, row="system 2") == {"accuracy": keys.count("B") / len(keys)}


@pytest.mark.parametrize(
    ("predictions", "message"),
    [
        (noisy(0, 0)[2:], "missing ids: 's0', 's1'"),
        ([*noisy(0, 0), {"id": "x", "order": [0]}], "extra ids: 'x'"),
        ([*noisy(0, 0), noisy(0, 0)[3]], "repeated ids: 's3'"),
    ],
)
def test_ids_that_do_not_match_are_named(predictions, message):
    with pytest.raises(seamline.SeamlineError, match=message):
        seamline.score(GOLD, predictions)


def test_the_command_gives_the_same_figures_with_no_torch_and_no_snakemake(tmp_path):
    files = {"gold": GOLD, "ours": noisy(0, 0.5), "a_&_b": noisy(1, 0.5)}
    names = [f"{name}.jsonl" for name in files]
    result = command(tmp_path, *names, "--json", "--output", "table.tex", **files)
    records = list(map(json.loads, result.stdout.splitlines()))
    assert records == list(map(asdict, seamline.score(*(tmp_path / name for name in names))))
    assert list(records[0]) == METRICS.schema.names
    assert " torch\n" not in result.stderr
    assert " snakemake\n" not in result.stderr
    latex = (tmp_path / "table.tex").read_text()
    assert r"\begin{tabular}" in latex
    assert r"a\_\&\_b" in latex
    assert "document}" not in latex
    assert "% Δ is a row minus ours" in latex
    assert "Rouge-S" in command(tmp_path, *names).stdout
