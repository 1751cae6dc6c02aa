"""Print each ratio beside its target. Fails if a result differs from its baseline's."""

import argparse
import sys
from importlib import import_module
from pathlib import Path

import torch
from tqdm import tqdm

from benchmarks.texts import Texts
from seamline.device import describe_device
from seamline.errors import SeamlineError
from seamline.evaluation.markdown import table

NAMES = ("ordering", "insertion", "embedding", "pooling", "training", "decoding")
HEADINGS = ("Work", "Baseline", "Its seconds", "Ours", "Ratio", "Target", "Agreement")


def main() -> int:
    parser = argparse.ArgumentParser("benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=NAMES, default=NAMES)
    parser.add_argument("--data-dir", type=Path, help="the corpora; by default the bundled sample")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    try:
        ratios = [
            ratio
            for name in tqdm(arguments.only, leave=False, disable=None)
            for ratio in import_module(f"benchmarks.{name}").ratios(Texts(arguments.data_dir))
        ]
    except SeamlineError as error:
        parser.error(str(error))
    text = "ROCStories and arXiv" if arguments.data_dir else "the bundled, model-written sample"
    print(f"{describe_device(torch.device('cpu'))}; on {text}.\n")
    lines = (
        [
            each.work,
            each.baseline,
            *(f"{seconds:.3g}" for seconds in each.seconds),
            f"{each.value:.3g}×",
            f"{each.target:g}×" + ", **missed**" * (each.value < each.target),
            "**differs:** " * (not each.agreement.holds) + each.agreement.evidence,
        ]
        for each in ratios
    )
    print(table(HEADINGS, lines))
    return int(not all(each.agreement.holds for each in ratios))


sys.exit(main())
