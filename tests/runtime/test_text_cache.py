import errno
import importlib.metadata
import multiprocessing
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamline.errors import SeamlineError
from seamline.runtime import cache_checks
from seamline.runtime import text_cache as cache
from seamline.runtime.sharding import Shard
from seamline.runtime.text_cache import TextCache
from seamline.runtime.versioned_parquet import ParquetFormat

LENGTHS = ParquetFormat("lengths", 1, pa.schema([("key", pa.string()), ("length", pa.int64())]))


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


def test_a_few_texts_cost_only_their_row_groups(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "GROUP_ROWS", 4)
    lengths(tmp_path, ["x" * length for length in range(1, 19)], Measurer())
    read, groups = pq.ParquetFile.read_row_groups, []
    monkeypatch.setattr(
        pq.ParquetFile,
        "read_row_groups",
        lambda file, numbers: groups.extend(numbers) or read(file, numbers),
    )
    assert lengths(tmp_path, ["x" * length for length in (18, 5, 8)], None) == [18, 5, 8]
    assert groups == [1, 4]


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


def fill_in_turns(folder, seed):
    cache.SHARD_TEXTS = 5
    rng, texts = random.Random(seed), ["x" * length for length in range(1, 200)]
    for _ in range(15):
        wanted = rng.sample(texts, 30)
        assert lengths(folder, wanted, Measurer()) == list(map(len, wanted))
        if shards := sorted(folder.rglob("*.parquet")):  # as another job does with a damaged one
            rng.choice(shards).unlink(missing_ok=True)


def test_parallel_processes_share_a_cache_while_shards_come_and_go(tmp_path):
    fork = multiprocessing.get_context("fork")
    jobs = [fork.Process(target=fill_in_turns, args=(tmp_path, seed)) for seed in range(4)]
    for job in jobs:
        job.start()
    for job in jobs:
        job.join()
    assert [job.exitcode for job in jobs] == [0] * 4
    assert all(LENGTHS.read_table(path).num_rows for path in tmp_path.rglob("*.*"))


def test_a_shard_that_another_machine_replaced_is_read_again(tmp_path, monkeypatch):
    lengths(tmp_path, ["a"], Measurer())
    read, faults = LENGTHS.read_table, [OSError(errno.ESTALE, "Stale file handle")]

    def stale_once(*arguments):
        if faults:
            raise faults.pop()
        return read(*arguments)

    monkeypatch.setattr(LENGTHS, "read_table", stale_once)
    assert lengths(tmp_path, ["a"], Measurer(fail_on="a")) == [1]


def test_long_texts_make_short_shards(tmp_path):
    lengths(tmp_path, [letter * (cache.SHARD_CHARACTERS // 2) for letter in "abcd"], Measurer())
    assert len(list(tmp_path.rglob("*.parquet"))) == 2


@given(st.lists(st.text(), unique=True), st.integers(1, 9))
def test_the_shards_of_a_stage_divide_its_texts(texts, count):
    owned = [text for number in range(count) for text in Shard(number, count).own(texts)]
    assert sorted(owned) == sorted(texts)


MANY = ["x" * length for length in range(1, 201)]


@pytest.fixture
def edit_code(monkeypatch):
    return lambda name: monkeypatch.setattr(cache_checks, "code_signature", lambda: name)


def test_entries_that_an_edit_leaves_right_cost_one_sample(tmp_path, edit_code):
    lengths(tmp_path, MANY, Measurer())
    edit_code("edited")
    for computed in (cache.SAMPLE_OF_CHEAP, 0):
        measure = Measurer()
        assert lengths(tmp_path, MANY, measure) == list(range(1, 201))
        assert len(measure.seen) == computed


@pytest.mark.parametrize(
    "changed", [lambda n: n + 1, lambda n: min(n, 199), lambda n: max(n, 2)], ids=range(3)
)
def test_entries_that_an_edit_changes_are_computed_again(tmp_path, edit_code, changed):
    edit_code("first")
    lengths(tmp_path, MANY, Measurer())
    edit_code("edited")
    expected = [changed(len(text)) for text in MANY]
    assert (
        lengths(tmp_path, MANY, lambda asked: {"length": [changed(len(t)) for t in asked]})
        == expected
    )
    assert lengths(tmp_path, MANY, None) == expected
    edit_code("first")
    assert lengths(tmp_path, MANY, None) == list(range(1, 201))


def test_a_change_seen_in_one_shard_outdates_those_that_passed(tmp_path, edit_code):
    for texts in (MANY[:100], MANY[100:]):
        lengths(tmp_path, texts, Measurer())
    edit_code("edited")

    def edited(asked):
        return {"length": [0 if len(text) in (3, 200) else len(text) for text in asked]}

    lengths(tmp_path, MANY[:100], edited)
    assert lengths(tmp_path, MANY, edited) == edited(MANY)["length"]


def test_a_few_right_entries_do_not_vouch_for_their_shard(tmp_path, edit_code):
    lengths(tmp_path, MANY, Measurer())
    edit_code("edited")

    def edited(asked):
        return {"length": [min(len(text), 5) for text in asked]}

    assert lengths(tmp_path, ["x"], edited) == [1]
    assert lengths(tmp_path, MANY[-1:], edited) == [5]


@pytest.mark.parametrize(("drift", "is_kept"), [(1e-5, True), (1e-2, False)])
def test_rounding_is_no_change(tmp_path, edit_code, drift, is_kept):
    schema = pa.schema([("key", pa.string()), ("vector", pa.list_(pa.float64()))])

    def vector(value):
        opened = TextCache(tmp_path, ParquetFormat("vectors", 1, schema), {})
        return opened.get(["a"], lambda _: {"vector": [[value, 0.0]]})["vector"][0][0].as_py()

    vector(1.0)
    edit_code("edited")
    assert vector(1.0 + drift) == (1.0 if is_kept else 1.0 + drift)


def test_a_released_shard_is_checked_if_its_model_is_at_hand(tmp_path, caplog):
    lengths(tmp_path, ["a"], Measurer())
    [shard] = tmp_path.rglob("*.parquet")
    shard.rename(shard.with_stem(shard.stem.partition("-")[0]))

    def without_model(texts):
        raise SeamlineError("the model is missing")

    assert lengths(tmp_path, ["a"], without_model) == [1]
    assert "used unchecked, since the model is missing" in caplog.text
    assert lengths(tmp_path, ["a"], lambda _: {"length": [7]}) == [7]


def test_the_signature_follows_the_source_and_the_libraries(tmp_path, monkeypatch):
    monkeypatch.setattr(cache_checks, "PACKAGE", tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    signatures = [cache_checks.code_signature.__wrapped__()]
    (tmp_path / "pooling.py").write_text("SCALE = 2")
    signatures.append(cache_checks.code_signature.__wrapped__())
    (tmp_path / "library-2.dist-info").mkdir()
    (tmp_path / "library-2.dist-info/METADATA").write_text("Name: library\nVersion: 2\n")
    importlib.metadata.MetadataPathFinder().invalidate_caches()
    signatures.append(cache_checks.code_signature.__wrapped__())
    assert len(set(signatures)) == 3
