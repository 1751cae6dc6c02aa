"""Measure `check` on the prose sample. On the validation split, --fit first fits it there.

Each paragraph is checked as published. Every second one is also checked with a sentence moved by
two or more places, and every fourth with a stray from another paragraph of its document.

Usage: python scripts/measure_check.py CORPUS_FOLDER DATA_DIR [--split validation --fit]
"""

import argparse
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from prose_sample import UNSEEN, Paragraph, documents, percent, sample
from tqdm import tqdm

import seamline
from seamline.evaluation.markdown import table
from seamline.inference import checker
from seamline.runtime.atomic import write_text
from seamline.runtime.paths import resource
from seamline.text.layout import plain_text
from seamline.tool.models import load_scorers

FALSE_ALARMS = 0.05  # of the validation paragraphs at most, at the default threshold
SOUND_WEIGHT = 2  # which makes the prior that a paragraph has a fault about one in four
THRESHOLDS = np.arange(0.1, 1, 0.1).round(1).tolist()
HEADINGS = {
    "sound": "Published, with a finding",
    "move": "Moved, and named",
    "stray": "Stray, and named",
}


@dataclass
class Case:
    paragraph: Paragraph
    kind: str
    sentences: list[str]
    faulty: int | None = None
    to: int | None = None


def cases(paragraphs: list[Paragraph], data_dir: Path) -> Iterator[Case]:
    for number, own in enumerate(paragraphs):
        rng, written = random.Random(own.id), range(len(own.sentences))
        yield Case(own, "sound", own.sentences)
        if number % 2 == 0:
            taken, to = rng.choice([(a, b) for a in written for b in written if abs(a - b) > 1])
            yield Case(
                own,
                "move",
                [own.sentences[i] for i in checker.moved(written, taken, to)],
                to,
                taken,
            )
        others = [each for each in documents(data_dir)[own.document] if str(each["id"]) != own.id]
        if number % 4 == 1 and others:
            stray = plain_text(rng.choice(seamline.split(rng.choice(others)["text"])))
            place = rng.randint(0, len(written))
            if stray not in own.sentences:
                yield Case(
                    own, "stray", [*own.sentences[:place], stray, *own.sentences[place:]], place
                )


def fit(every: list[Case]) -> list[list[checker.Fault]]:
    """On those that fit one window, as nearly all do. Returns each one's likeliest fault."""
    import torch

    from seamline.models.calibration import fitted_to_choices

    model, contests = load_scorers(None, "auto"), []
    assert model.judge
    reader = model.judge.reader
    every[:] = [c for c in every if sum(map(len, reader.tokenize(c.sentences))) <= reader.room]
    suspected = [
        checker.suspicions(model, case.sentences, set()) for case in tqdm(every, disable=None)
    ]
    for case, own in zip(every, suspected, strict=True):
        naming = [k for k, each in enumerate(own, 1) if each.sentence == case.faulty]
        right = max(naming, key=lambda k: own[k - 1].to == case.to, default=0)
        rows = np.array([np.zeros(checker.SIGNS), *(each.signs for each in own)])
        contests += [(rows, right)] * (SOUND_WEIGHT if case.kind == "sound" else 1)
    weights = fitted_to_choices(torch.zeros(checker.SIGNS).double(), contests).numpy().round(3)
    found = [list(filter(None, [checker.likeliest(own, weights)])) for own in suspected]
    alarms = [
        f[0].probability for case, f in zip(every, found, strict=True) if case.kind == "sound"
    ]
    quiet = (t for t in THRESHOLDS if np.mean(np.array(alarms) > t) <= FALSE_ALARMS)
    threshold = next(quiet, THRESHOLDS[-1])
    write_text(
        resource("check.json"),
        json.dumps({"weights": weights.tolist(), "threshold": threshold}) + "\n",
    )
    return found


def hits(
    results: list[tuple[Case, list[checker.Fault]]], kind: str, threshold: float
) -> list[bool]:
    return [
        any(f.probability > threshold and case.faulty in (None, f.sentence) for f in found)
        for case, found in results
        if case.kind == kind
    ]


def draw(results: list[tuple[Case, list[checker.Fault]]], default: float, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((5.6, 3.4), layout="constrained")
    axes, steps = figure.subplots(), [default, *np.arange(0.02, 1, 0.02)]
    alarms, *named = (
        100 * np.mean([hits(results, kind, t) for t in steps], 1) for kind in HEADINGS
    )
    for own, label in zip(named, ["a moved sentence", "a stray"], strict=True):
        [line] = axes.plot(alarms[1:], own[1:], label=label)
        axes.plot(alarms[0], own[0], "o", color=line.get_color())
    axes.set(xlim=(0, 40), ylim=(0, 100), ylabel="Faults named (%)")
    axes.set(xlabel="Published paragraphs with a finding (%); the dots are the default")
    axes.legend(loc="lower right")
    axes.grid(alpha=0.3)
    figure.savefig(path, metadata={"Date": None})


def main(corpus: Path, data_dir: Path, split: str, is_fitted: bool, curve: Path | None) -> None:
    if is_fitted and split != "validation":
        raise SystemExit("--fit is for --split validation")
    every = list(cases(sample(corpus, split), data_dir))
    if is_fitted:
        found = fit(every)
    else:
        model = load_scorers(None, "auto")
        found = [checker.faults(model, case.sentences, 0) for case in tqdm(every, disable=None)]
    results, default = list(zip(every, found, strict=True)), checker.fitted()[1]
    unseen = [pair for pair in results if pair[0].paragraph.genre == UNSEEN]
    parts = [
        (f"{default} (default)", results, default),
        ("the same, unseen genre", unseen, default),
    ]
    parts += [(str(threshold), results, threshold) for threshold in THRESHOLDS]
    lines = (
        [
            name,
            *(
                percent(
                    hits(own, kind, least), [c.paragraph.document for c, _ in own if c.kind == kind]
                )
                for kind in HEADINGS
            ),
        ]
        for name, own, least in parts
        if own
    )
    print(table(["Threshold", *(f"{heading} (%)" for heading in HEADINGS.values())], lines))
    if curve:
        draw(results, default, curve)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("data_dir", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--fit", action="store_true", dest="is_fitted")
    parser.add_argument("--curve", type=Path, help="an .svg file to draw the trade in")
    main(**vars(parser.parse_args()))
