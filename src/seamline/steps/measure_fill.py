"""Measure `fill` on prose paragraphs with five gaps and seven candidates, evenly by genre."""

from pathlib import Path

from seamline.evaluation.gapped_texts import draw_texts
from seamline.evaluation.measures import share_of, write_measure
from seamline.inputs.gap_requests import filling_of
from seamline.records.settings import Reading
from seamline.runtime.progress import Pace
from seamline.steps.command import run
from seamline.tool.filling import fill


def main(
    prose: list[Path],
    unseen: list[str],
    model: str,
    split: str,
    per_genre: int,
    device: str,
    output: Path,
) -> None:
    """Write the share of gaps that `fill` gets right, and of texts with every gap right."""
    texts = list(draw_texts(prose, split, per_genre, unseen))
    pace = Pace("filling", len(texts))
    gaps_right = []
    gap_documents = []
    texts_right = []
    for number, text in enumerate(texts, 1):
        fields = {"segments": text.segments, "candidates": text.candidates}
        [filled] = fill([filling_of(number, fields, Reading())], model, device)
        right = [candidate == gap for gap, candidate in enumerate(filled.chosen)]
        gaps_right += right
        gap_documents += [text.document] * len(right)
        texts_right.append(all(right))
        pace.report(number, f"{number} of {len(texts)} texts")
    figures = [
        share_of("gaps_right", gaps_right, gap_documents),
        share_of("texts_right", texts_right, [text.document for text in texts]),
    ]
    write_measure(output, figures)


if __name__ == "__main__":
    run(main)
