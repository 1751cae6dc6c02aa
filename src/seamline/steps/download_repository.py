"""Download the pinned paths of one of the prose corpus's repositories."""

from pathlib import Path

from seamline.config.sources import PinnedPaths
from seamline.corpora.prose.fetching import fetch_paths
from seamline.errors import SeamlineError
from seamline.runtime.network import DownloadError
from seamline.steps.command import run


def main(source: PinnedPaths, data_dir: str, output: Path) -> None:
    try:
        fetch_paths(source, output)
    except DownloadError as error:
        raise SeamlineError(
            f"cannot download {source.url} at {source.commit}: {error}\n"
            "Name a mirror in a copy of `sources`, or put the built corpus in "
            f"{Path(data_dir, 'prose')} and run with data_dir={data_dir}."
        ) from None


if __name__ == "__main__":
    run(main)
