"""Write finished runs into docs/results.md. Its prose and its other presets are kept as they are.

Usage: python scripts/publish_results.py --run results/laptop COMMAND [--run results/full COMMAND]
"""

import argparse
import csv
import re
from collections.abc import Iterator
from pathlib import Path

from seamline.evaluation.stage_summaries import METRICS, SELECTION
from seamline.runtime.atomic import write_text
from seamline.runtime.paths import ROOT

PAGE = ROOT / "docs/results.md"
START, END = "<!-- generated from here -->", "<!-- generated up to here -->"
_SECTION = re.compile(r"^(?=## The `.+` preset$)", re.M)
_METHODS = re.compile(r"(?<=^## How each row was made\n\n).*?(?=\n\n## )", re.M | re.S)


def section(folder: Path, command: str) -> Iterator[str]:
    facts = METRICS.read_about(folder / "metrics.parquet")
    hardware = {
        name
        for row in facts["rows"].values()
        for name in row.get("scored_on", [])
        + ([] if row["is_shipped"] else row.get("hardware", []))
    }
    yield f"## The `{facts['preset']}` preset"
    yield f"```sh\n{command}\n```"
    yield f"Hardware: {'; '.join(sorted(hardware))}. {_cost(folder)}"
    yield from _stories(folder)
    tables = (folder / "tables.md").read_text(encoding="utf-8").partition("\n\n")[2].strip()
    folded = _METHODS.sub(r"<details><summary>Every row</summary>\n\n\g<0>\n\n</details>", tables)
    yield re.sub(r"^#", "##", folded, flags=re.M)


def _cost(folder: Path) -> str:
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
    """Only a run that samples no stories knows how many there are."""
    if (path := folder / "corpora/rocstories/selection.json").exists():
        selection = SELECTION.read_json(path)
        if not selection["dropped"]:
            count = selection["kept"]["train"]
            yield f"**This copy of the ROCStories training set has {count:,} stories.**"


def published(page: str, runs: list[tuple[Path, str]]) -> str:
    start, end = page.index(START), page.index(END)
    old = [text.strip() for text in _SECTION.split(page[start:end])[1:]]
    new = ["\n\n".join(section(folder, command)) for folder, command in runs]
    by_heading = {text.partition("\n")[0]: text for text in old + new}
    return page[:start] + "\n\n".join([START, *by_heading.values(), page[end:]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--run", nargs=2, action="append", required=True, metavar=("FOLDER", "COMMAND")
    )
    runs = [(Path(folder), command) for folder, command in parser.parse_args().run]
    write_text(PAGE, published(PAGE.read_text(encoding="utf-8"), runs))
