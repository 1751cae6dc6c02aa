"""Download one pinned corpus file."""

from pathlib import Path

from seamline.config.sources import PinnedFile
from seamline.corpora.download import download
from seamline.errors import SeamlineError, where_to_put
from seamline.runtime.network import DownloadError
from seamline.steps.command import run


def main(source: PinnedFile, data_dir: str, output: Path) -> None:
    try:
        download(source, output)
    except DownloadError as error:
        remedy = where_to_put(data_dir, output.parent.name, output.name)
        raise SeamlineError(f"cannot download {source.url}: {error}\n{remedy}") from None


if __name__ == "__main__":
    run(main)
