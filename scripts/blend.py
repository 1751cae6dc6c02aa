"""Move a run's weights a share of the way back to those of a run that it grew from, in a copy.

That wins back some of what it forgot while it learnt new text (Wortsman et al. 2022).

Usage: python scripts/blend.py results/full/runs/fast_next EARLIER --share 0.25 --output new/fast
"""

import argparse
import shutil
from pathlib import Path

from safetensors.torch import load_file, save_file

from seamline.errors import SeamlineError
from seamline.inference.torch_backend.adapters import compress, expand
from seamline.runtime.run_folder import DESCRIPTION, RUN, WEIGHTS, run_in


def blend(run: Path, earlier: Path, share: float, output: Path) -> None:
    """Copy `run` into `output`, with each weight moved `share` of the way to that of `earlier`."""
    later_run, earlier_run = run_in(run), run_in(earlier)
    later_weights = expand(load_file(later_run / WEIGHTS))
    earlier_weights = expand(load_file(earlier_run / WEIGHTS))
    if any(name.endswith(".down") for name in later_weights):
        raise SeamlineError(f"{run} has low-rank adapters, whose factors cannot be blended")
    mixed = {
        name: values.lerp(earlier_weights.get(name, values), share)
        for name, values in later_weights.items()
    }
    folder = shutil.copytree(later_run, output / later_run.name)
    save_file(compress(mixed), folder / WEIGHTS)
    description = RUN.read_json(later_run / DESCRIPTION)
    earlier_facts = RUN.read_json(earlier_run / DESCRIPTION)["facts"]
    facts = description["facts"] | {"blended_with": {"share": share} | earlier_facts}
    RUN.write_json(folder / DESCRIPTION, description | {"facts": facts})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("earlier", type=Path)
    parser.add_argument("--share", type=float, required=True, help="of the earlier weights")
    parser.add_argument("--output", type=Path, required=True, help="a folder, named for the row")
    blend(**vars(parser.parse_args()))
