"""Finding the documents in a folder, and counting the files that are not read."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from seamline.documents.formats import format_by_suffix, suffix_of
from seamline.runtime.paths import natural_order

GENERATOR = b'<meta name="generator" content="Seamline">'  # in the pages that Seamline writes


@dataclass
class Listing:
    documents: list[Path] = field(default_factory=list)
    left: Counter[str] = field(default_factory=Counter)  # by what they are, such as ".pdf file"
    errors: list[str] = field(default_factory=list)


class _Rules(NamedTuple):
    folder: Path  # that the patterns count from
    patterns: GitIgnoreSpec


def list_folder(folder: Path) -> Listing:
    """Return a folder's documents at any depth. Its repository's .gitignore files are obeyed."""
    listing = Listing()
    _walk(folder, _inherited_rules(folder.resolve()), listing)
    listing.documents.sort(key=natural_order)
    return listing


def _walk(folder: Path, rules: list[_Rules], listing: Listing) -> None:
    """Add all that is in the folder to the listing, under the rules of the folders above it."""
    real_folder = folder.resolve()
    try:
        rules = [*rules, *_rules_in(real_folder)]
        entries = sorted(folder.iterdir())
    except OSError as error:
        listing.errors.append(f"cannot read {error.filename}: {error.strerror}")
        return
    for entry in entries:
        is_a_folder = entry.is_dir()
        what = "folder" if is_a_folder else "file"
        if entry.name in (".git", ".gitignore"):
            continue
        if entry.name.startswith("."):
            listing.left[f"hidden {what}"] += 1
        elif _is_ignored(real_folder / entry.name, is_a_folder, rules):
            listing.left[f"git-ignored {what}"] += 1
        elif is_a_folder and entry.is_symlink():  # which could lead round in a circle
            listing.left["linked folder"] += 1
        elif is_a_folder:
            _walk(entry, rules, listing)
        else:
            _add_file(entry, listing)


def _add_file(file: Path, listing: Listing) -> None:
    """Add a file to the listing's documents, or else count it under the reason why it is left."""
    format = format_by_suffix(file)
    if file.name.startswith("~$"):  # Word keeps one beside each open document
        listing.left["Word lock file"] += 1
    elif format is None or (file.exists() and not file.is_file()):  # the latter: a pipe or a device
        listing.left[f"{suffix_of(file) or 'other'} file"] += 1
    elif format == "html" and _is_seamlines_page(file):
        listing.left["Seamline page"] += 1
    else:
        listing.documents.append(file)


def _is_seamlines_page(page: Path) -> bool:
    try:
        with page.open("rb") as file:
            return GENERATOR in file.read(500)
    except OSError:
        return False  # reading it will name the cause


def _inherited_rules(folder: Path) -> list[_Rules]:
    """Return the rules of the repository's folders above this one, unless they ignore it."""
    root = _repository_root(folder)
    rules = []
    for parent in reversed(folder.parents):
        if parent.is_relative_to(root):
            rules += _rules_in(parent)
    return [] if _is_ignored(folder, is_a_folder=True, rules=rules) else rules


def _repository_root(folder: Path) -> Path:
    """Return the top folder of the git repository, or the folder itself if it is in none."""
    for candidate in (folder, *folder.parents):
        if (candidate / ".git").exists():
            return candidate
    return folder


def _rules_in(folder: Path) -> list[_Rules]:
    """Return the rules of the folder's .gitignore file, in a list that is empty without one."""
    file = folder / ".gitignore"
    if not file.is_file():
        return []
    lines = file.read_text(encoding="utf-8-sig", errors="surrogateescape").splitlines()
    return [_Rules(folder, GitIgnoreSpec.from_lines(filter(_is_a_pattern, lines)))]


def _is_a_pattern(line: str) -> bool:
    """Return whether a line is valid. Git passes over one that is not, but the library raises."""
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True


def _is_ignored(path: Path, is_a_folder: bool, rules: list[_Rules]) -> bool:
    """Return whether git ignores the path. The nearest file with a pattern for it decides."""
    for folder, patterns in reversed(rules):
        name = path.relative_to(folder).as_posix() + ("/" if is_a_folder else "")
        verdict = patterns.check_file(name).include
        if verdict is not None:
            return verdict
    return False
