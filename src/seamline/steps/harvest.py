"""Harvest abstracts from arXiv's API."""

from pathlib import Path

from seamline.config.sources import Harvest
from seamline.corpora.arxiv import fetch_by_id, harvest
from seamline.corpora.published_lists import read_list
from seamline.errors import SeamlineError, where_to_put
from seamline.runtime.network import DownloadError
from seamline.steps.command import run


def main(source: Harvest, data_dir: str, output: Path, listed: Path | None = None) -> None:
    """Write the abstracts that the source's queries find, or those whose ids are in `listed`."""
    try:
        if listed:
            fetch_by_id(source, sorted(read_list(listed)), output)
        else:
            harvest(source, output)
    except DownloadError as error:
        remedy = where_to_put(data_dir, output.parent.name, output.name)
        raise SeamlineError(
            f"cannot harvest {source.url}: {error}\nRunning again goes on from the last page. Or "
            f"supply JSON Lines with `id`, `categories` and `abstract` yourself. {remedy}"
        ) from None


if __name__ == "__main__":
    run(main)
