"""Write each finished run's tables to docs/results/, and their summary to docs/results.md.

NAME.md is for people, and NAME.csv holds the figures that the summary is made of.
A page is named after the --configfile of its command, or else after its preset.

Usage: python scripts/publish_results.py [--run results/laptop COMMAND] [--run results/full COMMAND]
"""

import argparse
import csv
import re
from collections.abc import Iterator
from pathlib import Path

from regenerate_docs import regenerate
from results_summary import draw

from seamline.evaluation.facts import read_facts
from seamline.evaluation.stage_summaries import SELECTION
from seamline.runtime.atomic import write_text
from seamline.runtime.paths import ROOT

_METHODS = re.compile(r"(?<=^## How each row was made\n\n).*?(?=\n\n## )", re.M | re.S)


def name_of(folder: Path, command: str) -> tuple[str, str]:
    """Return the name of a run's page, and whether it is that of a "config" or a "preset"."""
    config = re.search(r"--configfile[ =](\S+)", command)
    if config:
        return Path(config[1]).stem, "config"
    return read_facts(folder / "metrics.parquet").preset, "preset"


def page(folder: Path, command: str) -> Iterator[str]:
    """Yield the Markdown blocks of a run's page: its command, hardware, cost and tables."""
    hardware = set()
    for row in read_facts(folder / "metrics.parquet").rows.values():
        hardware.update(row.scored_on)
        if not row.is_shipped:
            hardware.update(row.hardware)
    name, config_or_preset = name_of(folder, command)
    yield f"# The `{name}` {config_or_preset}"
    yield f"```sh\n{command}\n```"
    yield f"Hardware: {'; '.join(sorted(hardware))}. {_cost(folder)}"
    yield from _stories(folder)
    tables = (folder / "tables.md").read_text(encoding="utf-8").partition("\n\n")[2].strip()
    yield _METHODS.sub(r"<details><summary>Every row</summary>\n\n\g<0>\n\n</details>", tables)


def _cost(folder: Path) -> str:
    """Return a sentence on the time and memory of a run's jobs, from their benchmark files."""
    jobs = [
        job
        for path in folder.glob("benchmarks/**/*.tsv")
        for job in csv.DictReader(path.read_text().splitlines(), delimiter="\t")
    ]
    minutes = sum(float(job["s"]) for job in jobs) / 60
    megabytes = max(float(job["max_rss"]) for job in jobs if job["max_rss"] != "NA")
    return (
        f"Its {len(jobs):,} jobs took {minutes:,.0f} minutes of wall time, added up, "
        f"and the largest held {megabytes / 1024:.1f} GB."
    )


def _stories(folder: Path) -> Iterator[str]:
    """Yield a sentence on the number of training stories, if the run dropped none of them."""
    path = folder / "corpora/rocstories/selection.json"
    if path.exists():
        selection = SELECTION.read_json(path)
        if not selection["dropped"]:
            count = selection["kept"]["train"]
            yield f"**This copy of the ROCStories training set has {count:,} stories.**"


def publish(docs: Path, runs: list[tuple[Path, str]]) -> None:
    """Write the page and the CSV of each (folder, command), and renew the summary and its chart.

    The summary's prose, and the other pages, are kept as they are.
    """
    for folder, command in runs:
        name, _ = name_of(folder, command)
        write_text(docs / f"results/{name}.md", "\n\n".join(page(folder, command)) + "\n")
        write_text(docs / f"results/{name}.csv", (folder / "tables.csv").read_text("utf-8"))
    regenerate(docs.parent)
    draw(docs / "results")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--run", nargs=2, action="append", default=[], metavar=("FOLDER", "COMMAND")
    )
    publish(ROOT / "docs", [(Path(folder), command) for folder, command in parser.parse_args().run])
