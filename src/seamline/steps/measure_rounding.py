"""Measure what 8-bit weights cost a shipped model against float32, on validation puzzles."""

from pathlib import Path

from seamline.corpora.splits import sampling_rank
from seamline.evaluation import scoring
from seamline.evaluation.measures import Measured, write_measure
from seamline.inference.loading import load, load_on
from seamline.inference.torch_backend.networks import TorchBackend
from seamline.runtime.device import choose_device
from seamline.runtime.run_folder import SHIPPED
from seamline.steps.command import run
from seamline.steps.solving import predictions, read_split


def main(
    puzzles: Path, answers: Path, model: str, most: int, cache_dir: Path, device: str, output: Path
) -> None:
    """Write the scores in float32 and in 8 bits on up to `most` puzzles, and how they differ.

    The 8-bit model always runs on the CPU.
    """
    pairs = read_split(puzzles, answers, "validation")
    pairs.sort(key=lambda pair: sampling_rank(pair[0].id))
    asked = [puzzle for puzzle, _ in pairs[:most]]
    gold = [answer for _, answer in pairs[:most]]
    folder = SHIPPED / model
    exact = predictions(load(folder, TorchBackend(choose_device(device))), asked, cache_dir)
    rounded = predictions(load_on(folder, "cpu"), asked, cache_dir)
    metric = "accuracy" if gold[0].order is None else "tau"
    changed = sum(exact[key].value != rounded[key].value for key in exact)
    figures = [
        Measured("float32", *scoring.score([exact], gold)[metric], len(gold)),
        Measured("eight_bits", *scoring.score([rounded], gold)[metric], len(gold)),
        Measured("change", *scoring.difference([rounded], [exact], gold)[metric], len(gold)),
        Measured("answers_changed", changed, n=len(gold)),
    ]
    write_measure(output, figures)


if __name__ == "__main__":
    run(main)
