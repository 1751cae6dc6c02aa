"""Fetching some paths of one commit with git, which checks every file against that commit."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from seamline.config.sources import PinnedPaths
from seamline.runtime import network
from seamline.runtime.atomic import atomic
from seamline.runtime.paths import visible_files

_SETTINGS = {
    "core.sparseCheckout": "true",
    "core.sparseCheckoutCone": "false",
    "core.symlinks": "false",  # or a link could bring a file of this computer into the corpus
    "core.hooksPath": os.devnull,
    "http.lowSpeedLimit": "1",
    "http.lowSpeedTime": str(network.TIMEOUT_SECONDS[1]),
}
# The files are wanted as they were committed, whatever the repository or the user's git asks for.
_UNCONVERTED = "* -text -filter -ident -working-tree-encoding\n"
_LASTING_FAULT = re.compile(r"not found|not our ref|could not read Username|error: 40[1-4]")


def fetch_paths(source: PinnedPaths, output: Path) -> None:
    """Write the files of the commit that match the paths into a zip file."""
    if not shutil.which("git"):
        raise network.DownloadError("git is not installed")
    output.parent.mkdir(parents=True, exist_ok=True)
    # Beside the output, since the system's temporary folder may be too small.
    with tempfile.TemporaryDirectory(prefix=".", dir=output.parent) as temporary:
        clone = Path(temporary)
        _start_clone(clone, source)
        # The fetch brings only the commit's listing, and the checkout only the matching files.
        fetch = ["fetch", "--depth=1", "--filter=blob:none", "--no-tags", "origin", source.commit]
        network.with_retries(lambda: _git(clone, *fetch))
        network.with_retries(lambda: _git(clone, "checkout", "--force", "--detach", source.commit))
        files = visible_files(clone)
        if not files:
            raise network.DownloadError(f"no file of the commit matches {', '.join(source.paths)}")
        with atomic(output) as partial, ZipFile(partial, "w") as archive:
            for file in files:
                archive.write(file, file.relative_to(clone), ZIP_DEFLATED, compresslevel=1)


def _start_clone(clone: Path, source: PinnedPaths) -> None:
    """Set up an empty repository that will check out only the source's paths, unconverted."""
    _git(clone, "init", "--template=")
    _git(clone, "remote", "add", "--", "origin", source.url)
    for name, value in _SETTINGS.items():
        _git(clone, "config", name, value)
    info = clone / ".git" / "info"
    info.mkdir(exist_ok=True)
    (info / "attributes").write_text(_UNCONVERTED)
    (info / "sparse-checkout").write_text("".join(f"/{pattern}\n" for pattern in source.paths))


def _git(clone: Path, *arguments: str) -> None:
    """Run git in the clone. A failure raises an error that tells whether a retry may help."""
    # Under a git hook, these would point the command at the user's own repository.
    locating_variables = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")
    environment = {
        name: value for name, value in os.environ.items() if name not in locating_variables
    }
    environment |= {"GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
    result = subprocess.run(
        ["git", *arguments], cwd=clone, env=environment, capture_output=True, check=False
    )
    if result.returncode == 0:
        return
    complaint = " ".join(result.stderr.decode(errors="replace").split())[:400]
    if _LASTING_FAULT.search(complaint):
        raise network.DownloadError(complaint)
    raise network.TransientError(complaint)
