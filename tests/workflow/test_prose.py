"""The prose corpus through the real DAG, from tiny model-written repositories on loopback."""

import gzip
import json
import shutil
import subprocess
from zipfile import ZipFile

import polars as pl
import pytest
import yaml
from dag import git_server, planned_jobs, snakemake
from support import paragraphs

from seamline.config.sources import PinnedPaths
from seamline.corpora.prose.blocks import Kind, read_whole_documents
from seamline.corpora.prose.fetching import fetch_paths
from seamline.corpora.prose.wording import fingerprint_of
from seamline.runtime.network import DownloadError

TEXTS = [" ".join(sentences) for sentences in paragraphs(64)]
SHORT = (
    "That was all that anyone had written about the matter before the second winter came to an end."
)
ARTICLES = range(30)
PUZZLES = "results/test/corpora/{}/puzzles.parquet"


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    return subprocess.check_output(["git", *identity, *arguments], cwd=folder, text=True).strip()


def commit(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    git(folder, "init", "--quiet")
    git(folder, "add", ".")
    git(folder, "commit", "--quiet", "--no-gpg-sign", "--message", "Add text")
    return git(folder, "rev-parse", "HEAD")


def article(number):
    short = f"In year {number}, t{SHORT[1:]}"
    body = "\n".join([TEXTS[2 * number], short, "A later part.", TEXTS[2 * number + 1], "Enough."])
    return f'<doc id="{number}" url="u" title="Kilns">\nKilns\n\n{body}\n</doc>\n'


@pytest.fixture(scope="module")
def repositories(tmp_path_factory):
    """The folder that holds them, and each one's pinned commit, which is not its last."""
    root = tmp_path_factory.mktemp("host")
    wiki = {"text/AA/wiki_00": "".join(map(article, range(31))), "pictures/big.txt": "unwanted"}
    wiki[".gitattributes"] = "* text eol=crlf\n"
    news = {"Adv/Kilns-adv.txt": "\n".join([TEXTS[0], TEXTS[62], TEXTS[63], SHORT])}
    commits = {"wiki": commit(root / "a/wiki", wiki), "news": commit(root / "a/news", news)}
    commit(root / "a/wiki", {"text/AA/wiki_00": "rewritten"})
    # The host cannot serve this file, so a download that asks for it fails.
    unwanted = git(root / "a/wiki", "rev-parse", "HEAD:pictures/big.txt")
    (root / "a/wiki/.git/objects" / unwanted[:2] / unwanted[2:]).unlink()
    return root, commits


@pytest.fixture(scope="module")
def built(repositories, tmp_path_factory):
    root, commits = repositories
    workdir = tmp_path_factory.mktemp("my prose")
    listed = [*(f"wikipedia/{number}" for number in ARTICLES), "onestop/kilns"]
    (workdir / "documents.txt.gz").write_bytes(gzip.compress("\n".join(listed).encode()))
    (workdir / "withheld.txt").write_text(fingerprint_of(TEXTS[62]))
    wiki = {"commit": commits["wiki"], "reader": "wikipedia", "paths": ["text/A?/wiki_*"]}
    news = {"commit": commits["news"], "reader": "onestop", "paths": ["Adv/*.txt"]}
    genres = {"wikipedia": {"a/wiki": wiki}, "onestop": {"a/news": news}}
    config = {"preset": "test", "sources": "sources.yaml", "stand_ins": None, "build_prose": True}
    config |= {"rows": "always_b", "experiments": {"always_b": {"test": "prose_passages"}}}
    config["experiments"]["always_b"]["tables"] = None
    (workdir / "config.yaml").write_text(yaml.dump(config))
    with git_server(root) as url:
        prose = {"host": url, "lists": ".", "genres": genres}
        (workdir / "sources.yaml").write_text(yaml.dump({"prose": prose}, sort_keys=False))
        snakemake(workdir, *map(PUZZLES.format, ["prose", "prose_passages"]), cores=1)
    return workdir


def test_a_download_has_the_pinned_commits_matching_files_as_they_were_committed(built):
    with ZipFile(built / "results/downloads/repositories/a/wiki.zip") as archive:
        assert archive.namelist() == ["text/AA/wiki_00"]
        assert archive.read("text/AA/wiki_00").decode() == "".join(map(article, range(31)))


def test_the_paragraphs_are_of_listed_documents_without_repeats_or_withheld_ones(built):
    def records(genre):
        lines = gzip.decompress((built / f"results/prose/{genre}.jsonl.gz").read_bytes())
        return list(map(json.loads, lines.splitlines()))

    assert {r["document"] for r in records("wikipedia")} == {f"wikipedia/{n}" for n in ARTICLES}
    assert records("onestop") == [
        {
            "id": "onestop/kilns#0",
            "document": "onestop/kilns",
            "genre": "onestop",
            "text": TEXTS[63],
        }
    ]


def test_a_whole_document_keeps_its_headings_and_short_paragraphs_and_marks_its_holes(built):
    first, *_, news = read_whole_documents(built / "results/prose/documents.parquet")
    assert " ".join(kind for kind, _ in first.blocks) == "heading prose prose heading prose heading"
    assert news.blocks == [
        (Kind.REPEAT, TEXTS[0]),
        (Kind.WITHHELD, TEXTS[62]),
        (Kind.PROSE, TEXTS[63]),
        (Kind.PROSE, SHORT),
    ]


def test_a_documents_passages_are_on_the_same_side_as_its_paragraphs(built):
    paragraph_sides, passage_sides = (
        set(pl.read_parquet(built / PUZZLES.format(corpus))["group", "split"].rows())
        for corpus in ("prose", "prose_passages")
    )
    assert {split for _, split in passage_sides} == {"train", "validation", "test"}
    assert ("onestop/kilns", "test") in passage_sides
    assert passage_sides <= paragraph_sides


def test_files_in_data_dir_replace_the_build_and_a_changed_list_repeats_it(built, tmp_path):
    assert "build_prose" not in planned_jobs(built)
    workdir = shutil.copytree(built, tmp_path / "copy")
    (workdir / "withheld.txt").write_text("")
    jobs = planned_jobs(workdir)
    assert "build_prose" in jobs
    assert "download_repository" not in jobs
    shutil.copytree(workdir / "results/prose", workdir / "data/prose")
    shutil.rmtree(workdir / "results")
    jobs = planned_jobs(workdir, "--config", "data_dir=data")
    assert "filter" in jobs
    assert not jobs.keys() & {"build_prose", "download_repository"}


def test_a_listed_document_that_the_repositories_lack_stops_the_build(built, tmp_path):
    workdir = shutil.copytree(built, tmp_path / "copy")
    (workdir / "documents.txt.gz").write_bytes(gzip.compress(b"wikipedia/1\nwikipedia/99"))
    output = snakemake(workdir, "results/prose/documents.parquet", check=False)
    assert "lack 1 of its 2 listed documents, such as 99" in output
    assert "Traceback" not in output


def test_a_fetch_is_retried_after_a_passing_fault(repositories, tmp_path, no_backoff):
    root, commits = repositories
    statuses = [None, 503, None, 503]
    with git_server(root, lambda _: statuses.pop() if statuses else None) as url:
        source = PinnedPaths(url=f"{url}/a/news", commit=commits["news"], paths=["Adv/*"])
        fetch_paths(source, tmp_path / "news.zip")
    assert not statuses
    assert [path.name for path in tmp_path.iterdir()] == ["news.zip"]


@pytest.mark.parametrize(
    ("name", "pinned", "path", "cause"),
    [
        ("gone", "news", "Adv/*", "not found"),
        ("news", "wiki", "Adv/*", "not our ref"),
        ("news", "news", "Elementary/*", "no file of the commit matches"),
    ],
)
def test_a_fetch_that_cannot_succeed_says_why_and_leaves_nothing(
    repositories, tmp_path, name, pinned, path, cause
):
    root, commits = repositories
    with git_server(root) as url:
        source = PinnedPaths(url=f"{url}/a/{name}", commit=commits[pinned], paths=[path])
        with pytest.raises(DownloadError, match=cause):
            fetch_paths(source, tmp_path / "news.zip")
    assert not list(tmp_path.iterdir())
