"""Print each figure beside its target. Fails if a result differs from its baseline's."""

import argparse
import sys
from importlib import import_module
from pathlib import Path

import torch
from tqdm import tqdm

from benchmarks.harness import Ratio
from benchmarks.scale import scale_table
from benchmarks.texts import Texts
from seamline.errors import SeamlineError
from seamline.evaluation.markdown import table
from seamline.runtime.device import describe_device

NAMES = (
    "commands",
    "batches",
    "documents",
    "lessons",
    "embedding",
    "pooling",
    "decoding",
    "training",
)
HEADINGS = ("Work", "Baseline", "Its seconds", "Ours", "Ratio", "Target", "Check")


def main() -> int:
    """Run the chosen benchmarks, print their tables, and return the exit status."""
    parser = argparse.ArgumentParser("benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=(*NAMES, "scale"))
    parser.add_argument("--data-dir", type=Path, help="the corpora; by default the bundled sample")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--stories", type=int, default=50_000, help="the larger size of `scale`")
    parser.add_argument("--against", metavar="COMMIT", help="time `commands` against this commit")
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    texts = Texts(arguments.data_dir)
    names = arguments.only or list(NAMES)
    if arguments.data_dir and not arguments.only:
        names.append("scale")
    text = "ROCStories and arXiv" if arguments.data_dir else "the bundled, model-written sample"
    print(f"{describe_device(torch.device('cpu'))}; on {text}.")
    try:
        ratios: list[Ratio] = []
        for name in tqdm([name for name in names if name in NAMES], leave=False, disable=None):
            options = [arguments.against] if name == "commands" else []
            ratios += import_module(f"benchmarks.{name}").ratios(texts, *options)
        if ratios:
            print(f"\n{ratio_table(ratios)}", flush=True)
        if "scale" in names:
            print(f"\n{scale_table(texts, arguments.stories, arguments.threads)}")
    except SeamlineError as error:
        parser.error(str(error))
    return 0 if all(ratio.agreement.holds for ratio in ratios) else 1


def ratio_table(ratios: list[Ratio]) -> str:
    return table(HEADINGS, map(_cells, ratios))


def _cells(ratio: Ratio) -> list[str]:
    """Return a ratio's row of the table, in which a missed target or another result stands out."""
    target = ""
    if ratio.target:
        target = f"{ratio.target:.3g}×"
        if ratio.value < ratio.target:
            target += ", **missed**"
    check = ratio.agreement.evidence
    if not ratio.agreement.holds:
        check = f"**differs:** {check}"
    times = [f"{seconds:.3g}" for seconds in ratio.seconds]
    return [ratio.work, ratio.baseline, *times, f"{ratio.value:.3g}×", target, check]


sys.exit(main())
