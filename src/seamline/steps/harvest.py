"""Harvest abstracts from arXiv's API."""

from pathlib import Path

from seamline.config.sources import Harvest
from seamline.corpora.arxiv import harvest
from seamline.errors import SeamlineError, where_to_put
from seamline.runtime.network import DownloadError
from seamline.steps.command import run


def main(source: Harvest, data_dir: str, output: Path) -> None:
    try:
        harvest(source, output)
    except DownloadError as error:
        remedy = where_to_put(data_dir, output.parent.name, output.name)
        raise SeamlineError(
            f"cannot harvest {source.url}: {error}\nRunning again goes on from the last page. Or "
            f"supply JSON Lines with `id`, `categories` and `abstract` yourself. {remedy}"
        ) from None


if __name__ == "__main__":
    run(main)
