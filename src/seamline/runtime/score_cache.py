"""A bounded store of scores under hashes, which lets `check` read only what has changed.

It only ever saves time: if it cannot be used, the scores are computed again.
"""

import json
import os
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from seamline.errors import note_once
from seamline.runtime.paths import model_dir

VERSION = 1  # of the format. It is in the file's name, so that releases do not meet in one file
MOST_ENTRIES = 50_000  # of about 600 bytes each
_PATIENCE = 2.0  # seconds to wait for another process

Scores = list[Any]  # nested lists of numbers


def users_cache() -> "ScoreCache":
    """Return the cache in the folder SEAMLINE_CHECK_CACHE, or else in the folder for models."""
    folder = os.environ.get("SEAMLINE_CHECK_CACHE")
    return ScoreCache(Path(folder).expanduser() if folder else model_dir(None))


class ScoreCache:
    """Scores by key in an SQLite file. When it is full, the least recently used entries go."""

    def __init__(self, folder: Path, most: int = MOST_ENTRIES) -> None:
        self.path = folder / f"check-scores-{VERSION}.sqlite"
        self._most = most
        self._is_usable = True

    def get(self, keys: Sequence[str]) -> dict[str, Scores]:
        """Return the scores of those keys that are stored, and mark them as just used."""
        scores: dict[str, Scores] = {}
        if not (keys and self._is_usable):
            return scores
        with self._forgiving(), closing(self._connection()) as database, database:
            for key in keys:
                row = database.execute("SELECT value FROM scores WHERE key = ?", [key]).fetchone()
                if row:
                    scores[key] = json.loads(row[0])
            uses = [(time.time(), key) for key in scores]
            database.executemany("UPDATE scores SET used = ? WHERE key = ?", uses)
        return scores

    def put(self, scores: Mapping[str, Scores]) -> None:
        """Store the scores, and drop the least recently used entries that no longer fit."""
        if not self._is_usable:
            return
        rows = [
            (key, json.dumps(value, separators=(",", ":")), time.time())
            for key, value in scores.items()
        ]
        with self._forgiving(), closing(self._connection()) as database, database:
            database.executemany("INSERT OR REPLACE INTO scores VALUES (?, ?, ?)", rows)
            [count] = database.execute("SELECT count(*) FROM scores").fetchone()
            oldest = "SELECT key FROM scores ORDER BY used LIMIT ?"
            surplus = max(0, count - self._most)
            database.execute(f"DELETE FROM scores WHERE key IN ({oldest})", [surplus])

    def _connection(self) -> sqlite3.Connection:
        """Open the database, and create it if it is new.

        Each use has its own connection, so that any thread may use the cache.
        """
        self.path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self.path, timeout=_PATIENCE)
        try:
            database.executescript(
                "PRAGMA synchronous = OFF;"
                "CREATE TABLE IF NOT EXISTS scores (key TEXT PRIMARY KEY, value TEXT, used REAL);"
                "CREATE INDEX IF NOT EXISTS by_use ON scores (used);"
            )
        except sqlite3.Error:
            database.close()
            raise
        return database

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        """Swallow the block's errors: stop using an unreachable cache, and delete a damaged one."""
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            self._is_usable = False
            note_once(f"cannot use the cache {self.path} ({error}), so all text is read afresh")
        except (sqlite3.DatabaseError, ValueError):  # it is damaged, and starts again
            with suppress(OSError):
                self.path.unlink()
