import pyarrow as pa
import pytest

from seamline import cache
from seamline.cache import TextCache
from seamline.storage import Format

LENGTHS = Format("lengths", 1, pa.schema([("key", pa.string()), ("length", pa.int64())]))


class Measurer:
    def __init__(self, fail_on=None):
        self.seen, self.fail_on = [], fail_on

    def __call__(self, texts):
        if self.fail_on in texts:
            raise KeyboardInterrupt
        self.seen += texts
        return {"length": [len(text) for text in texts]}


def lengths(folder, texts, compute, model="a"):
    return TextCache(folder, LENGTHS, {"model": model}).get(texts, compute)["length"].to_pylist()


def test_each_text_is_computed_once_for_each_identity(tmp_path):
    measure = Measurer()
    assert lengths(tmp_path, ["ccc", "a", "ccc"], measure) == [3, 1, 3]
    assert lengths(tmp_path, ["a", "bb", "ccc"], measure) == [1, 2, 3]
    assert measure.seen == ["a", "ccc", "bb"]
    lengths(tmp_path, ["a"], measure, model="b")
    assert measure.seen[3:] == ["a"]


def test_an_interrupted_fill_keeps_its_finished_shards(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "SHARD_TEXTS", 2)
    texts = ["a", "bb", "ccc", "dddd"]
    with pytest.raises(KeyboardInterrupt):
        lengths(tmp_path, texts, Measurer(fail_on="dddd"))
    measure = Measurer()
    assert lengths(tmp_path, texts, measure) == [1, 2, 3, 4]
    assert measure.seen == ["ccc", "dddd"]


def test_a_truncated_shard_is_computed_again(tmp_path):
    lengths(tmp_path, ["a"], Measurer())
    [shard] = tmp_path.rglob("*.parquet")
    lengths(tmp_path, ["bb"], Measurer())
    shard.write_bytes(shard.read_bytes()[:100])
    measure = Measurer()
    assert lengths(tmp_path, ["a", "bb"], measure) == [1, 2]
    assert measure.seen == ["a"]
