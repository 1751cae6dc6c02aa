import pyarrow as pa
import pytest
import torch

from seamline.errors import DamagedFileError, SeamlineError
from seamline.runtime.atomic import atomic
from seamline.runtime.versioned_parquet import ParquetFormat
from seamline.runtime.versioned_tensors import load_parts, load_tensors, save_parts, save_tensors

SCHEMA = pa.schema([("id", pa.string())])
OLD, NEW = ParquetFormat("thing", 1, SCHEMA), ParquetFormat("thing", 2, SCHEMA)
KINDS = {
    "json": (lambda f, path: f.write_json(path, {}), lambda f, path: f.read_json(path)),
    "parquet": (
        lambda f, path: f.write_rows(path, [{"id": "a"}]),
        lambda f, path: f.read_table(path),
    ),
    "tensors": (lambda f, path: save_tensors(path, f, {}), lambda f, path: load_tensors(path, f)),
    "parts": (lambda f, path: save_parts(path, f, [{}]), lambda f, path: [*load_parts(path, f)]),
}


@pytest.mark.parametrize(("write", "read"), KINDS.values(), ids=KINDS)
def test_newer_foreign_and_cut_files_are_refused(tmp_path, write, read):
    path = tmp_path / "file"
    write(NEW, path)
    with pytest.raises(SeamlineError, match=r"version 2.*upgrade"):
        read(OLD, path)
    with pytest.raises(SeamlineError, match="not a Seamline other file"):
        read(ParquetFormat("other", 2, SCHEMA), path)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(DamagedFileError):
        read(NEW, path)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")

    def fail():
        with atomic(path) as partial:
            partial.write_text("half")
            raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        fail()
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


class Intruder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def test_tensor_files_run_no_pickled_code(tmp_path):
    torch.save(OLD.stamp | {"x": Intruder(tmp_path / "ran")}, tmp_path / "file")
    with pytest.raises(DamagedFileError, match="more than plain data"):
        load_tensors(tmp_path / "file", OLD)
    save_parts(tmp_path / "parts", OLD, [{"x": Intruder(tmp_path / "ran")}])
    with pytest.raises(DamagedFileError, match="more than plain data"):
        list(load_parts(tmp_path / "parts", OLD))
    assert not (tmp_path / "ran").exists()
