"""Reading another system's answers, as it gave them: JSON, a table or Parquet."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, is_dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from seamline.errors import InputError, SeamlineError, listed
from seamline.records.columns import plain_name
from seamline.records.lines import read_lines
from seamline.records.rows import read_rows
from seamline.records.settings import Reading
from seamline.records.table_layout import find_table

_FIELDS = ("order", "sentences", "slot", "label", "confidence")


@dataclass(frozen=True)
class Claim:
    """One record of another system's answers. Only its id has been checked."""

    id: str
    where: tuple[Path, int, str]  # a file, a number, and what that counts
    order: Any = None
    sentences: Any = None
    slot: Any = None
    label: Any = None
    confidence: Any = None

    @classmethod
    def blank(cls, key: str, file: str) -> "Claim":
        """Return a claim with no answer, to stand in for a record that the file lacks."""
        return cls(key, (Path(file), 1, "line"))

    def error(self, cause: str) -> InputError:
        """Return an error that names this record's place in its file."""
        path, number, unit = self.where
        return InputError(path, number, cause, unit)


def read_claims(path: Path) -> list[Claim]:
    """Return the claims in a file: Parquet by its suffix, or else JSON, JSON Lines or a table."""
    if path.suffix.lower() == ".parquet":
        try:
            return claims_of(path, pq.read_table(path).to_pylist())
        except (pa.ArrowException, OSError) as error:
            raise SeamlineError(f"cannot read {path}: {error}") from None
    first_line = next((line.strip() for line in read_lines(path, whole=False) if line.strip()), "{")
    if first_line.startswith("{"):
        return _checked(path, "line", _lines(path))
    if first_line.startswith("["):
        records = _decoded(path, 1, "".join(read_lines(path, whole=False)))
        return claims_of(path, records)
    return _checked(path, "line", _table(path))


def claims_of(name: Path, records: Iterable[object]) -> list[Claim]:
    """Return a claim for each record, which is a mapping or a result of `order` or `insert`."""
    return _checked(name, "record", enumerate(map(_dict_if_dataclass, records), 1))


def _dict_if_dataclass(record: object) -> object:
    if is_dataclass(record) and not isinstance(record, type):
        return asdict(record)
    return record


def _checked(path: Path, unit: str, records: Iterable[tuple[int, object]]) -> list[Claim]:
    """Return a claim for each numbered record, or raise if an id is missing, invalid or repeated.

    `unit` says what the numbers count, for the error's message.
    """
    by_id: dict[str, Claim] = {}
    repeated = []
    for number, record in records:
        if not isinstance(record, Mapping) or type(_plain(record.get("id"))) not in (str, int):
            cause = "expected an object whose `id` is text or a whole number"
            raise InputError(path, number, cause, unit)
        fields = {name: _plain(record.get(name)) for name in _FIELDS}
        fields |= {name: _whole(fields[name]) for name in ("order", "slot")}
        claim = Claim(str(record["id"]).strip(), (path, number, unit), **fields)
        if claim.id in by_id:
            repeated.append(claim)
        else:
            by_id[claim.id] = claim
    if repeated:
        raise repeated[0].error(f"repeated ids: {listed({claim.id: None for claim in repeated})}")
    return list(by_id.values())


def _plain(value: Any) -> Any:
    """Return the value with Python's own types in place of those of NumPy or PyTorch."""
    if isinstance(value, list | tuple):
        return [item.tolist() if hasattr(item, "tolist") else item for item in value]
    return value.tolist() if hasattr(value, "tolist") else value


def _whole(value: object) -> object:
    """Return a value or a list with whole floats as integers. Spreadsheets write 2 as 2.0."""
    if isinstance(value, list):
        return [item if isinstance(item, list) else _whole(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _lines(path: Path) -> Iterator[tuple[int, object]]:
    """Yield the line number and the record of each line of JSON Lines that is not blank."""
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            yield number, _decoded(path, number, line.rstrip())


def _decoded(path: Path, first_line: int, text: str) -> Any:
    """Return the JSON in `text`, which starts at `first_line`, or raise with the faulty line."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise InputError(path, line, f"broken JSON: {getattr(error, 'msg', error)}") from None


def _table(path: Path) -> Iterator[tuple[int, object]]:
    """Yield the line number and the filled cells, by column name, of each row below the header."""
    header: list[str] = []
    for row in read_rows(read_lines(path), find_table(path, Reading()).delimiter):
        if not header:  # what stands above it is a title
            names = list(map(plain_name, row.cells))
            header = names if "id" in names else []
        elif row.fault or len(row.cells) > len(header):
            cause = row.fault or "the row has more cells than the header; put a list in quotes"
            raise InputError(path, row.line, cause)
        else:
            cells = zip(header, row.cells, strict=False)
            yield row.line, {name: _value(name, cell) for name, cell in cells if cell}
    if not header:
        raise InputError(path, 1, "expected JSON Lines, or a table with a column called id")


def _value(name: str, cell: str) -> object:
    """Return a table's cell as the list or number that its column holds.

    A cell that cannot be read stays text, which is refused later by name.
    """
    if name == "order" and re.fullmatch(r"[\[(]?[\d\s,;]+[\])]?", cell):
        return list(map(int, re.findall(r"\d+", cell)))
    if name in ("sentences", "slot", "confidence"):
        with suppress(ValueError, RecursionError):
            return json.loads(cell.replace(",", ".") if name == "confidence" else cell)
    return cell
