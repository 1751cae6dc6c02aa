"""Counting the tokens behind a chat model's replies, whether new or from the cache."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from seamline.runtime.text_cache import remembered
from seamline.runtime.versioned import Row
from seamline.runtime.versioned_parquet import ParquetFormat

TOKENS = ParquetFormat(
    "reply_tokens", 1, pa.schema({"key": pa.string(), "read": pa.int64(), "written": pa.int64()})
)


class Meter:
    """Counts a chat model's replies, and the tokens that it read and wrote for them.

    `usage` has the `replies`, how many of them were `counted`, and the tokens of those.
    """

    def __init__(self) -> None:
        self.usage: Counter[str] = Counter()
        self._of_new_replies: dict[str, tuple[int, int]] = {}

    def note(self, prompt: str, read: object, written: object) -> None:
        """Keep a new reply's counts of tokens read and written, unless the server left them out."""
        if isinstance(read, int) and isinstance(written, int):
            self._of_new_replies[prompt] = read, written

    def add(self, prompts: Sequence[str], identity: Row, cache_dir: Path | None) -> None:
        """Add the counts of these prompts' replies to `usage`, and keep them beside the replies."""
        counts = remembered(cache_dir, TOKENS, identity, prompts, self._noted, sample_size=0)
        self.usage["replies"] += len(prompts)
        for read, written in zip(counts["read"], counts["written"], strict=True):
            if read is not None:
                self.usage.update(counted=1, read=read, written=written)

    def _noted(self, prompts: list[str]) -> Row:
        """Return and forget the noted counts of these prompts, as the cache's two columns."""
        counts = [self._of_new_replies.pop(prompt, (None, None)) for prompt in prompts]
        return {"read": [read for read, _ in counts], "written": [written for _, written in counts]}
