"""Finding a document again in another corpus, where it may be shuffled, re-cased or revised."""

import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from seamline.corpora.readers import wording_key
from seamline.errors import DamagedFileError
from seamline.runtime.atomic import atomic
from seamline.runtime.versioned import Format

LEARNT = Format("learnt", 1)


class HeldOut:
    """A set of documents. Another is `in` it if one of them has over half its sentences."""

    def __init__(self, documents: Iterable[Sequence[str]]) -> None:
        # For each sentence's wording key, the numbers of the documents that hold it.
        self._holders: dict[str, list[int]] = defaultdict(list)
        for number, sentences in enumerate(documents):
            for key in set(map(wording_key, sentences)):
                self._holders[key].append(number)

    def __contains__(self, sentences: Sequence[str]) -> bool:
        keys = set(map(wording_key, sentences))
        shared_by_document = Counter(
            number for key in keys for number in self._holders.get(key, ())
        )
        return 2 * max(shared_by_document.values(), default=0) > len(keys)


class Learnt:
    """32-bit hashes of the sentences that a model learnt from, which hold no text.

    It holds a document if it has more than half of that document's sentences. With a million
    hashes, one sentence in 4,000 matches by chance.
    """

    def __init__(self, hashes: Iterable[np.ndarray] = ()) -> None:
        self.hashes = np.unique(np.concatenate([np.zeros(0, np.uint32), *hashes]))

    @classmethod
    def of(cls, sentences: Iterable[str]) -> "Learnt":
        """Return the record of a model that learnt these sentences."""
        hashes = [int(wording_key(text)[:8], 16) for text in sentences]
        return cls([np.array(hashes, np.uint32)])

    def __or__(self, other: "Learnt") -> "Learnt":
        return Learnt([self.hashes, other.hashes])

    def __contains__(self, sentences: Sequence[str]) -> bool:
        hashes = Learnt.of(sentences).hashes
        is_known = self.hashes.searchsorted(hashes, "right") > self.hashes.searchsorted(hashes)
        return bool(2 * is_known.sum() > len(hashes))

    def write(self, path: Path) -> None:
        """Store the gaps between the hashes, whose bytes compress well place by place."""
        gaps = np.diff(self.hashes, prepend=0).astype("<u4")
        gap_bytes = gaps.view(np.uint8).reshape(-1, 4)  # [hashes, 4]
        with atomic(path) as partial, partial.open("wb") as file:
            np.savez_compressed(file, gaps=gap_bytes.T.copy(), **LEARNT.stamp)

    @classmethod
    def read(cls, path: Path) -> "Learnt":
        """Return the hashes that `write` stored."""
        try:
            with path.open("rb") as file, np.load(file) as stored:
                LEARNT.check(path, {key: stored[key].item() for key in LEARNT.stamp})
                gaps = stored["gaps"].T.copy().view("<u4")
                return cls([gaps.cumsum(dtype=np.uint32)])
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise DamagedFileError(f"{path} is damaged: {error}") from error
