"""CoreNLP's adapter. In the quick tests, `java` is a script that replays CoreNLP's real output."""

import hashlib
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA

from seamline.corpora.records import ANSWERS, PUZZLES, Answer, Puzzle
from seamline.errors import SeamlineError
from seamline.evaluation.stage_summaries import PIPELINE
from seamline.linguistics import corenlp_backend, corenlp_install
from seamline.linguistics.corenlp_backend import lines_of, read_chains
from seamline.linguistics.parsing import PARSES
from seamline.linguistics.resolution import read_resolved, resolve_document
from seamline.linguistics.resolvers import CachedCoreNlp, load_resolver
from seamline.runtime.paths import model_dir
from seamline.runtime.sharding import Shard
from seamline.steps import resolve

STORED = DATA / "corenlp.jsonl"
CASES = {case["name"]: case for case in map(json.loads, STORED.read_bytes().splitlines())}

REPLAY = """
import json, os, signal, sys
from pathlib import Path
if "-version" in sys.argv:
    sys.exit()
cases = map(json.loads, Path({stored!r}).read_bytes().splitlines())
outputs = {{case["input"]: case["output"] for case in cases}}
names = Path(sys.argv[sys.argv.index("-filelist") + 1]).read_text().split()
with open({starts!r}, "a") as starts:
    print(len(names), file=starts)
for name in names:
    text = Path(name).read_text(encoding="utf-8")
    if "Killed" in text:
        os.kill(os.getpid(), signal.SIGKILL)
    if text not in outputs:
        thrown = "OutOfMemoryError" if "Huge" in text else "IllegalStateException"
        print(f'Exception in thread "main" java.lang.{{thrown}}: no head', file=sys.stderr)
        sys.exit("\\tat edu.stanford.nlp.pipeline.StanfordCoreNLP.annotate(StanfordCoreNLP.java:1)")
    Path(name + ".json").write_text(json.dumps(outputs[text]))
"""


def write_program(path, code):
    path.write_text(f"#!{sys.executable}\n{code}")
    path.chmod(0o755)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only folder on the PATH, and so far empty."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.delenv("CORENLP_HOME", raising=False)
    return folder


@pytest.fixture
def starts(programs, tmp_path, monkeypatch):
    """Install the replaying `java`, and tell how many documents each of its starts was given."""
    record = tmp_path / "starts"
    record.touch()
    write_program(programs / "java", REPLAY.format(stored=str(STORED), starts=str(record)))
    monkeypatch.setenv("CORENLP_HOME", str(tmp_path))
    for jar in corenlp_install.JARS:
        (tmp_path / jar.name).touch()
    return lambda: list(map(int, record.read_text().split()))


def as_given(parsed, resolver):
    return [sentence.text for sentence in resolve_document(parsed, resolver, range(len(parsed)))]


@pytest.mark.parametrize("name", CASES)
def test_corenlps_output_becomes_replacements(parser, starts, tmp_path, name):
    resolver = load_resolver("corenlp", tmp_path, "cpu")
    assert as_given(parser.parse(CASES[name]["sentences"]), resolver) == CASES[name]["resolved"]


@given(st.lists(st.lists(st.text(max_size=4) | st.sampled_from(["*NL*", "a\u2028b", "\xa0"]))))
def test_any_words_reach_corenlp_one_for_one_and_come_back_to_their_place(document):
    lines = lines_of(document)
    for line in lines:
        assert " ".join(line.words).split() == line.words
        assert "*NL*" not in line.words
    sent = [[line.sentence, token, token + 1] for line in lines for token in line.tokens]
    for number, words in enumerate(document):
        for index, word in enumerate(words):
            assert [number, index, index + 1] in sent or not any(map(str.isalnum, word))
    mentions = [
        {"sentNum": number, "startIndex": index, "endIndex": index + 1}
        for number, line in enumerate(lines, 1)
        for index in range(1, len(line.words) + 1)
    ]
    output = {"sentences": [{"tokens": line.words} for line in lines], "corefs": {"1": mentions}}
    assert read_chains(output, lines) == ([sent] if len(sent) > 1 else [])


def test_output_with_other_sentences_is_refused():
    case = CASES["true order"]
    with pytest.raises(SeamlineError, match="did not keep the words of: Anna"):
        read_chains(case["output"], lines_of([case["input"].split()]))


def test_shards_share_the_work_and_leave_java_nothing_to_do(parser, starts, tmp_path):
    documents = [parser.parse(case["sentences"]) for case in CASES.values()]
    without_pronouns = parser.parse(["The sun rose.", "Birds sang."])
    for number in range(2):
        shard = CachedCoreNlp("name", tmp_path, tmp_path)
        shard.fill([*documents, without_pronouns], Shard(number, 2))
    gathering = CachedCoreNlp("name", tmp_path, tmp_path)
    gathering.read([*documents, without_pronouns])
    resolved = [as_given(parsed, gathering) for parsed in documents]
    assert resolved == [case["resolved"] for case in CASES.values()]
    assert gathering(without_pronouns) == {}
    assert (len(starts()), sum(starts())) == (2, len(documents))


def test_a_killed_job_goes_on_from_what_it_stored(parser, starts, tmp_path, monkeypatch):
    monkeypatch.setattr(CachedCoreNlp, "STORED_TOGETHER", 2)
    documents = [parser.parse(case["sentences"]) for case in CASES.values()][:3]
    with pytest.raises(SeamlineError, match="killed by signal 9"):
        CachedCoreNlp("name", tmp_path, tmp_path).read([*documents, parser.parse(["Killed it."])])
    CachedCoreNlp("name", tmp_path, tmp_path).read(documents)
    assert starts() == [2, 2, 1]


def test_a_document_that_corenlp_fails_on_costs_only_its_own_pronouns(starts, tmp_path, caplog):
    known = [line.split() for line in CASES["true order"]["input"].splitlines()]
    documents = [known, [["Odd", "it"]], [[" "]], known, [["Odder", "it"]]]
    chains = corenlp_backend.find_chains(documents, tmp_path)
    assert list(map(bool, chains)) == [True, False, False, True, False]
    assert "IllegalStateException: no head; pronouns stay in: Odd it" in caplog.text
    assert starts() == [4, 2]


def test_want_of_memory_is_not_blamed_on_a_document(starts, tmp_path):
    with pytest.raises(SeamlineError, match=r"stopped with status 1: .*OutOfMemoryError"):
        corenlp_backend.find_chains([[["Huge", "it"]]], tmp_path)


@pytest.mark.parametrize(
    ("coreference", "name"), [("corenlp", "content order"), ("corenlp_gold", "true order")]
)
def test_only_the_labelled_leak_reads_the_true_order(parser, starts, tmp_path, coreference, name):
    story = CASES["true order"]["sentences"]
    arrivals = [story, story[::-1]]
    puzzles, answers, parses, pipeline, output = (tmp_path / letter for letter in "abcde")
    PUZZLES.write_rows(
        puzzles, [vars(Puzzle(str(k), "", "test", parts)) for k, parts in enumerate(arrivals)]
    )
    orders = [[parts.index(sentence) for sentence in story] for parts in arrivals]
    ANSWERS.write_rows(
        answers, [vars(Answer(str(k), "", "test", order)) for k, order in enumerate(orders)]
    )
    PARSES.write_tables(parses, map(parser.table, arrivals))
    PIPELINE.write_json(pipeline, {"name": "name"})
    handed = answers if coreference == "corenlp_gold" else None
    for shard in (Shard(0, 1), None):
        job = tmp_path, tmp_path, "cpu", shard, output
        resolve.main(puzzles, parses, coreference, handed, pipeline, *job)

    expected = dict(zip(CASES[name]["sentences"], CASES[name]["resolved"], strict=True))
    for parts, resolved in zip(arrivals, read_resolved(output), strict=True):
        assert [sentence.text for sentence in resolved] == [expected[part] for part in parts]
    assert starts() == [1]


@pytest.mark.parametrize(
    ("installed", "home", "message"),
    [
        ({"mvn": ""}, None, r"^CoreNLP needs Java.* Install Java 8 [^\n]*$"),
        ({"mvn": "", "java": "exit(1)"}, None, "no working `java`"),
        ({"java": ""}, None, r"^CoreNLP's jars.* Install Maven .* or set CORENLP_HOME"),
        ({}, None, r"Install Java.*\n.*Install Maven"),
        ({"java": "", "mvn": ""}, "empty", r"empty, which lacks stanford-corenlp-4\.5\.10\.jar"),
    ],
)
def test_what_is_missing_is_named(programs, tmp_path, monkeypatch, installed, home, message):
    for name, code in installed.items():
        write_program(programs / name, code)
    if home:
        monkeypatch.setenv("CORENLP_HOME", str(tmp_path / home))
    with pytest.raises(SeamlineError, match=message):
        corenlp_install.fetch(tmp_path)


def test_the_users_own_jars_need_no_maven_and_are_named_apart(starts, tmp_path):
    assert "unpinned" in corenlp_install.fetch(tmp_path / "models")
    assert not (tmp_path / "models").exists()


@pytest.fixture
def maven(programs, monkeypatch):
    """Pin one made-up jar, and install an `mvn` that runs the given code to make it."""
    jar = corenlp_install.Jar("a.jar", "g:a:1", hashlib.sha256(b"right").hexdigest())
    monkeypatch.setattr(corenlp_install, "JARS", (jar,))
    write_program(programs / "java", "")
    opening = "import pathlib, sys\njar = pathlib.Path(sys.argv[-1].partition('=')[2], 'a.jar')\n"
    return lambda code: write_program(programs / "mvn", opening + code)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("jar.write_text('wrong')", "has the SHA-256"),
        ("sys.exit('[ERROR] status 403\\n[ERROR] -> [Help 1]')", r"g:a:1: \[ERROR\] status 403\n"),
    ],
)
def test_a_wrong_or_refused_jar_is_not_kept(maven, tmp_path, code, message):
    maven(code)
    with pytest.raises(SeamlineError, match=message):
        corenlp_install.fetch(tmp_path)
    assert not list(corenlp_install.jar_folder(tmp_path).iterdir())


def test_a_jar_is_fetched_once_and_damage_to_it_is_noticed(maven, programs, tmp_path):
    maven("jar.write_text('right')")
    name = corenlp_install.fetch(tmp_path)
    (programs / "mvn").unlink()
    assert corenlp_install.fetch(tmp_path) == name == "Stanford CoreNLP 4.5.10 (dcoref)"
    (corenlp_install.jar_folder(tmp_path) / "a.jar").write_text("rig")
    with pytest.raises(SeamlineError, match="are damaged"):
        corenlp_install.fetch(tmp_path)


@pytest.mark.slow
def test_the_real_corenlp_resolves_as_the_stored_output_does(parser, tmp_path):
    if corenlp_install.missing_jars(model_dir(None)):
        pytest.skip("needs CoreNLP's jars: snakemake --cores 1 results/pipelines/corenlp.json")
    try:
        corenlp_install.find_java()
    except SeamlineError as error:
        pytest.skip(str(error))
    resolver = CachedCoreNlp(corenlp_install.fetch(model_dir(None)), model_dir(None), tmp_path)
    documents = [parser.parse(case["sentences"]) for case in CASES.values()]
    too_long = parser.parse(["Mary sang.", "She smiled.", "The band played on" + " and on" * 80])
    resolver.read([*documents, too_long])
    resolved = [as_given(parsed, resolver) for parsed in documents]
    assert resolved == [case["resolved"] for case in CASES.values()]
    assert as_given(too_long, resolver)[1] == "Mary smiled."
