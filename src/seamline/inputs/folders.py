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
    """Return what it holds at any depth. The .gitignore files of its repository are obeyed."""
    listing = Listing()
    _walk(folder, _inherited_rules(folder.resolve()), listing)
    listing.documents.sort(key=natural_order)
    return listing


def _walk(folder: Path, rules: list[_Rules], listing: Listing) -> None:
    place = folder.resolve()
    try:
        rules = [*rules, *_rules_in(place)]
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
        elif _is_ignored(place / entry.name, is_a_folder, rules):
            listing.left[f"git-ignored {what}"] += 1
        elif is_a_folder and entry.is_symlink():  # which could lead round in a circle
            listing.left["linked folder"] += 1
        elif is_a_folder:
            _walk(entry, rules, listing)
        elif reason := _why_unread(entry):
            listing.left[reason] += 1
        else:
            listing.documents.append(entry)


def _why_unread(file: Path) -> str | None:
    if file.name.startswith("~$"):  # Word keeps one beside each open document
        return "Word lock file"
    format = format_by_suffix(file)
    if format is None or (file.exists() and not file.is_file()):
        return f"{suffix_of(file) or 'other'} file"
    return "Seamline page" if format == "html" and _is_our_own(file) else None


def _is_our_own(page: Path) -> bool:
    try:
        with page.open("rb") as file:
            return GENERATOR in file.read(500)
    except OSError:
        return False  # reading it will name the cause


def _inherited_rules(folder: Path) -> list[_Rules]:
    """Return those of the folders above it, unless they ignore the very folder that was named."""
    root = next((above for above in (folder, *folder.parents) if (above / ".git").exists()), folder)
    above = [parent for parent in reversed(folder.parents) if parent.is_relative_to(root)]
    rules = [rule for parent in above for rule in _rules_in(parent)]
    return [] if _is_ignored(folder, True, rules) else rules


def _rules_in(folder: Path) -> list[_Rules]:
    file = folder / ".gitignore"
    if not file.is_file():
        return []
    lines = file.read_text(encoding="utf-8-sig", errors="surrogateescape").splitlines()
    return [_Rules(folder, GitIgnoreSpec.from_lines(filter(_is_a_pattern, lines)))]


def _is_a_pattern(line: str) -> bool:
    """Git passes over a line that is none, where the library raises."""
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True


def _is_ignored(path: Path, is_a_folder: bool, rules: list[_Rules]) -> bool:
    """The nearest file that has a pattern for the path decides."""
    for folder, patterns in reversed(rules):
        name = path.relative_to(folder).as_posix() + ("/" if is_a_folder else "")
        verdict = patterns.check_file(name).include
        if verdict is not None:
            return verdict
    return False
