"""Choosing a corpus's documents: filter, split, remove duplicates, sample, and count the drops."""

import pickle
import tempfile
import weakref
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from seamline.config.schema import Corpus
from seamline.corpora.language import LanguageCheck
from seamline.corpora.mathematics import mathematics_share
from seamline.corpora.prose.passages import read_passages
from seamline.corpora.published_lists import list_key
from seamline.corpora.punkt import splitter_for
from seamline.corpora.puzzles import SLOTS
from seamline.corpora.readers import Reject, read_documents_from, wording_key
from seamline.corpora.records import Document
from seamline.corpora.splits import SPLITS, sampling_rank, split_of
from seamline.errors import SeamlineError
from seamline.records.record import Record
from seamline.runtime.hashing import content_sha256
from seamline.runtime.paths import visible_files
from seamline.runtime.versioned import Row
from seamline.text import limits


class _Candidate(NamedTuple):
    """What selection needs to know of a document. Candidates sort in the order of sampling."""

    rank: float
    position: int  # in the temporary file
    split: str
    wording: str
    group: str
    genre: str | None
    is_scorable: bool  # whether `scored` allows its length


@dataclass
class Selection:
    """The documents that a corpus keeps of its files. They are chosen when it is constructed.

    The text waits in a temporary file, so that memory holds only a few hashes a document.
    """

    corpus: Corpus
    files: Sequence[tuple[str, Path]]  # each with its split, or "all"
    reject: Reject = lambda record, reason: None  # told of each bad record, under `skip`
    listed: set[str] | None = None  # the only documents to keep, of files that are not held out

    def __post_init__(self) -> None:
        self.dropped: Counter[str] = Counter()
        self.found: set[str] = set()  # of the listed ones
        self._waiting = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._waiting.close)
        candidates = self._candidates()
        candidates = self._without_leaks(candidates)
        candidates = self._scored(candidates)
        self._kept = self._sample(candidates)
        self.sizes = Counter(candidate.split for candidate in self._kept)
        for split in self.corpus.splits:
            if not self.sizes[split]:
                names = ", ".join(path.name for _, path in self.files)
                raise SeamlineError(
                    f"{self.corpus.label} has no {split} documents: kept {len(self._kept)} from "
                    f"{names}, and dropped {dict(self.dropped) or 'none'}. About one "
                    "document in ten is held out for validation and for test, so add documents, "
                    "loosen `filter`, or give a `path` for each split. Texts with the same "
                    "`document` stay together, unless `columns: {document: ''}` is set"
                )

    def documents(self) -> Iterator[Document]:
        """Yield the kept documents in the files' order. A repeated id gains "+2", "+3", etc."""
        occurrences: Counter[str] = Counter()
        for position in sorted(candidate.position for candidate in self._kept):
            self._waiting.seek(position)
            document = pickle.load(self._waiting)
            occurrences[document.id] += 1
            count = occurrences[document.id]
            yield document if count == 1 else replace(document, id=f"{document.id}+{count}")

    def report(self) -> Row:
        """Return the files' checksums, the splits' sizes, and the count of drops by reason."""
        report: Row = {
            "files": [
                {"name": path.name, "sha256": content_sha256(path)} for _, path in self.files
            ],
            "kept": {split: self.sizes[split] for split in self.corpus.splits},
            "dropped": dict(sorted(self.dropped.items())),
        }
        if self.listed:
            report["listed"] = {"found": len(self.found), "of": len(self.listed)}
        return report

    def _read(self, reject: Reject) -> Iterator[Document]:
        """Yield every file's documents with their split set, apart from any unlisted ones."""
        for split, path in self.files:
            # In train/ and test/, two files of one name are different sources.
            local_names = _names_in(path) if split != "all" else set()
            for document in self._documents_in(path, reject):
                if self.listed and split in ("train", "all"):
                    key = list_key(document, self.corpus.format)
                    if key not in self.listed:
                        self.dropped["not read by the published runs"] += 1
                        continue
                    self.found.add(key)
                if document.group in local_names:
                    document = replace(document, group=f"{path.name}/{document.group}")
                yield replace(document, split=self._split_of(document, split))
        if self.listed and not self.found:
            raise SeamlineError(
                f"{self.corpus.label} has none of the documents that the published runs read. "
                "To use its files as they are, set as_published=false"
            )

    def _documents_in(self, path: Path, reject: Reject) -> Iterator[Document]:
        """Yield the documents of one file or folder, and then refuse it if it is not English."""
        corpus = self.corpus
        if corpus.passages:
            yield from read_passages(path)
            return
        language = LanguageCheck(path)
        on_bad_record = reject if corpus.skip else None
        on_running_text = None if corpus.any_language else language.add
        yield from read_documents_from(path, corpus, corpus.task, on_bad_record, on_running_text)
        language.refuse_other_languages()

    def _split_of(self, document: Document, split_of_file: str) -> str:
        """Return a document's split: that of its file, or else the one drawn for its group.

        An `unseen` genre is always test. Without a validation file, a tenth of train stands in.
        """
        if document.genre in (self.corpus.unseen or []):
            return "test"
        drawn = split_of(document.group, self.corpus.split_seed)
        if split_of_file == "all":
            return drawn
        if split_of_file == "train" and drawn == "validation" and self._lacks_validation_file:
            return drawn
        return split_of_file

    @cached_property
    def _lacks_validation_file(self) -> bool:
        """Say whether the corpus is a folder with only train and test files."""
        splits_of_files = {split for split, _ in self.files}
        return "validation" in self.corpus.splits and splits_of_files == {"train", "test"}

    def _count_and_reject(self, record: Record, reason: str) -> None:
        self.dropped["bad record"] += 1
        self.reject(record, reason)

    def _candidates(self) -> list[_Candidate]:
        """Return a candidate for each document that passes the filter, and store its text."""
        candidates, seen_ids = [], set()
        for document in self._read(self._count_and_reject):
            # Ids derived from content may repeat: a published test set is scored as published.
            repeated = document.text is not None and (document.id, document.split) in seen_ids
            reason = "repeated id" if repeated else rejection(document, self.corpus)
            if reason:
                self.dropped[reason] += 1
                continue
            seen_ids.add((document.id, document.split))
            candidate = _Candidate(
                rank=sampling_rank(document.group),
                position=self._waiting.tell(),
                split=document.split,
                wording=wording_key(document.body),
                group=document.group,
                genre=document.genre,
                is_scorable=_is_scorable(document, self.corpus),
            )
            candidates.append(candidate)
            pickle.dump(document, self._waiting)
        return candidates

    def _scored(self, candidates: list[_Candidate]) -> list[_Candidate]:
        """Return the candidates without the held-out ones that the `scored` setting leaves out.

        It bounds their length, passes over the groups of an earlier sample, and takes so many of
        each genre.
        """
        scored = self.corpus.scored
        scorable = [candidate for candidate in candidates if candidate.is_scorable]
        earlier_sizes = {split: size for split, size in scored.passed_over.items() if size}
        of_those_splits = [candidate for candidate in scorable if candidate.split in earlier_sizes]
        earlier_groups = {
            candidate.group for candidate in _drawn_by_genre(of_those_splits, earlier_sizes)
        }
        fresh = [candidate for candidate in scorable if candidate.group not in earlier_groups]
        if {candidate.split for candidate in fresh} != {candidate.split for candidate in scorable}:
            fresh = scorable  # the corpus is too small for a second sample
        kept = _drawn_by_genre(fresh, scored.per_genre)
        self.dropped += Counter({"held out, but not scored": len(candidates) - len(kept)})
        return kept

    def _without_leaks(self, candidates: list[_Candidate]) -> list[_Candidate]:
        """Return the candidates such that no wording and no group lies in two splits.

        Of copies in several splits, test keeps its own, then validation. This comes before
        sampling, so that no preset trains on a document that another one scores.
        """
        owning_split: dict[str, str] = {}  # of each wording and each group; the last one wins
        for candidate in sorted(candidates, key=lambda candidate: SPLITS.index(candidate.split)):
            owning_split[candidate.wording] = candidate.split
            owning_split[candidate.group] = candidate.split
        kept = [
            candidate
            for candidate in candidates
            if owning_split[candidate.wording] == candidate.split
            and owning_split[candidate.group] == candidate.split
        ]
        self.dropped += Counter({"duplicate across splits": len(candidates) - len(kept)})
        return kept

    def _sample(self, candidates: list[_Candidate]) -> list[_Candidate]:
        """Return the first candidates by rank: `sample` in all, and `limit` of each split."""
        ranked = sorted(candidates)[: self.corpus.sample]
        limit_by_split = {str(split): limit for split, limit in self.corpus.limit.items()}
        kept = []
        for split in SPLITS:
            in_split = [candidate for candidate in ranked if candidate.split == split]
            kept += in_split[: limit_by_split.get(split)]
        self.dropped += Counter({"not sampled": len(candidates) - len(kept)})
        return kept


def _drawn_by_genre(
    candidates: list[_Candidate], sizes: Mapping[Any, int | None]
) -> list[_Candidate]:
    """Return at most `sizes[split]` candidates of each genre in each split, or all if unset.

    They are drawn text by text, and not group by group, so that a genre has many sources.
    """
    taken: Counter[tuple[str, str | None]] = Counter()
    drawn = []
    for candidate in sorted(candidates, key=lambda candidate: candidate.wording):
        taken[candidate.split, candidate.genre] += 1
        if taken[candidate.split, candidate.genre] <= (sizes.get(candidate.split) or inf):
            drawn.append(candidate)
    return drawn


def _names_in(path: Path) -> set[str]:
    """Return the names that the documents of a folder's text files bear."""
    files = visible_files(path) if path.is_dir() else []
    return {file.relative_to(path).as_posix() for file in files}


def _is_scorable(document: Document, corpus: Corpus) -> bool:
    """Say whether `scored` allows a document's length. It bounds only held-out texts."""
    scored = corpus.scored
    is_bounded = scored.min_sentences > 1 or scored.max_sentences
    if document.split == "train" or document.missing is not None or not is_bounded:
        return True
    count = len(document.sentences or splitter_for(corpus.format)(document.body))
    return scored.min_sentences <= count <= (scored.max_sentences or count)


def rejection(document: Document, corpus: Corpus) -> str | None:
    """Return why the corpus's filter drops a document, or None. Cheap rules are tried first."""
    rules = corpus.filter
    if rules.categories is not None and not any(
        category == wanted or category.startswith(f"{wanted}.")
        for category in document.categories
        for wanted in rules.categories
    ):
        return "other category"
    body = document.body
    if len(body) < rules.min_characters:
        return "too few characters"
    if mathematics_share(body) > rules.max_mathematics:
        return "too much mathematics"
    if document.missing is not None:
        return None  # a ready-made question is a puzzle whatever its sentence count
    count = len(document.sentences or splitter_for(corpus.format)(body))
    fewest_for_a_puzzle = SLOTS if corpus.task == "insertion" else 2
    if count < max(rules.min_sentences, fewest_for_a_puzzle):
        return "too few sentences"
    if count > min(rules.max_sentences or limits.SENTENCES, limits.SENTENCES):
        return "too many sentences"
    return None
