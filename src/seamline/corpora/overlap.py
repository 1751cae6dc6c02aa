"""Finding a document again in another corpus, where it may be shuffled, re-cased or revised."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from seamline.corpora.readers import wording_key


class HeldOut:
    """Holds a document if one of its own has more than half of that document's sentences."""

    def __init__(self, documents: Iterable[Sequence[str]]) -> None:
        self._holders: dict[str, list[int]] = defaultdict(list)
        for number, sentences in enumerate(documents):
            for key in set(map(wording_key, sentences)):
                self._holders[key].append(number)

    def __contains__(self, sentences: Sequence[str]) -> bool:
        keys = set(map(wording_key, sentences))
        shared = Counter(number for key in keys for number in self._holders.get(key, ()))
        return 2 * max(shared.values(), default=0) > len(keys)
