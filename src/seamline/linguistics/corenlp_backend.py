"""Stanford CoreNLP's deterministic resolver (Lee et al. 2011), run on files as a separate program.

It is handed our parser's words, a sentence a line, and answers in word numbers. So our sentences
are kept, and no offset in characters passes between Python and Java, which count them differently.
"""

import json
import logging
import os
import re
import subprocess
import tempfile
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from seamline.errors import SeamlineError
from seamline.linguistics import corenlp_install
from seamline.linguistics.chains import Chains, Words

log = logging.getLogger(__name__)

# The cache notices a change by a sample of its entries. Raise this for one that a sample may miss.
METHOD = 1
PROPERTIES = {
    "annotators": "tokenize,ssplit,pos,lemma,ner,parse,dcoref",
    "tokenize.whitespace": "true",
    "ssplit.eolonly": "true",
    # These are slow, and the resolver reads only the coarse classes of names.
    "ner.applyFineGrained": "false",
    "ner.useSUTime": "false",
    "ner.buildEntityMentions": "false",
    # Skips a search for mentions that dcoref does not read, as it always makes its own.
    "dcoref.useCustomMentionDetection": "true",
    # Parsing takes cubic time. A longer sentence gets a flat tree.
    "parse.maxlen": "100",
}
_JAVA_OPTIONS = (
    "-Xms1g",
    "-Xmx2g",
    "-XX:+UseSerialGC",  # a job has one thread
    "-Duser.language=en",  # CoreNLP changes the case of words by the locale
    "-Duser.country=US",
)
# Its own tokenizer would straighten these, and its rules for "'s" and for speakers count on that.
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_PARTS_OF_EMOJI = ("So", "Sk", "Mn", "Me")  # Unicode's categories of pictures and their modifiers
_LINE_BREAK_WORD = "*NL*"  # which CoreNLP takes for the end of a sentence
# An exception while annotating is one document's fault. An Error, as for memory, is the machine's.
_FAULT_OF_DOCUMENT = re.compile(
    r'^Exception in thread "main" (\S+Exception\b[^\n]*).*StanfordCoreNLP\.annotate\(', re.M | re.S
)


class Line(NamedTuple):
    """A sentence as CoreNLP reads it."""

    sentence: int  # its number in our document
    tokens: list[int]  # our number for each of its words
    words: list[str]


def lines_of(document: Words) -> list[Line]:
    """Return the lines for CoreNLP, without the words and sentences that it cannot read."""
    lines = []
    for number, sentence in enumerate(document):
        words = list(map(_plain_word, sentence))
        tokens = [index for index, word in enumerate(words) if word]
        if tokens:
            lines.append(Line(number, tokens, [words[index] for index in tokens]))
    return lines


def _plain_word(word: str) -> str:
    """Return a word without spaces, at which CoreNLP would cut it, or "" if it is to be left out.

    CoreNLP takes an emoji for a noun, and links pronouns to it.
    """
    visible = "".join(char for char in word if char.isprintable() and not char.isspace())
    if all(unicodedata.category(char) in _PARTS_OF_EMOJI for char in visible):
        return ""
    return visible.lower() if visible == _LINE_BREAK_WORD else visible.translate(_STRAIGHT_QUOTES)


def read_chains(output: dict[str, Any], lines: Sequence[Line]) -> Chains:
    """Return the chains of two or more mentions in CoreNLP's JSON, in our numbering."""
    lengths = [len(sentence["tokens"]) for sentence in output["sentences"]]
    if lengths != [len(line.words) for line in lines]:
        raise SeamlineError(f"CoreNLP did not keep the words of: {_text_of(lines)}")
    chains = []
    for mentions in output["corefs"].values():
        chain = []
        for mention in mentions:
            # CoreNLP counts from 1, and a mention ends before its endIndex.
            line = lines[mention["sentNum"] - 1]
            tokens = line.tokens[mention["startIndex"] - 1 : mention["endIndex"] - 1]
            chain.append([line.sentence, tokens[0], tokens[-1] + 1])
        if len(chain) > 1:
            chains.append(sorted(chain))
    return sorted(chains)


def find_chains(documents: Sequence[Words], model_dir: Path) -> list[Chains]:
    """Return each document's chains. Give it many at once, as CoreNLP is slow to start."""
    inputs = list(map(lines_of, documents))
    with tempfile.TemporaryDirectory(prefix="seamline-corenlp-") as scratch:
        outputs = annotate(inputs, model_dir, Path(scratch))
        chains = []
        for lines, path in zip(inputs, outputs, strict=True):
            chains.append(read_chains(json.loads(path.read_bytes()), lines) if path else [])
        return chains


def annotate(documents: Sequence[list[Line]], model_dir: Path, folder: Path) -> list[Path | None]:
    """Return the JSON file that CoreNLP wrote in `folder` for each document, if it wrote one.

    CoreNLP stops at a document that it fails on, and is then started again after that one.
    """
    command = _command(model_dir)
    outputs = [folder / f"{number}.txt.json" for number in range(len(documents))]
    waiting = [number for number, lines in enumerate(documents) if lines]
    for number in waiting:
        (folder / f"{number}.txt").write_text(_text_of(documents[number]), encoding="utf-8")

    while waiting:
        listing = "".join(f"{number}.txt\n" for number in waiting)
        (folder / "files").write_text(listing, encoding="utf-8")
        result = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        waiting = [number for number in waiting if not outputs[number].exists()]
        if result.returncode == 0 and not waiting:
            break
        fault = _FAULT_OF_DOCUMENT.search(result.stdout)
        if not (fault and waiting):
            log.info("CoreNLP's output ends with:\n%s", result.stdout[-4000:])
            raise SeamlineError(_why_it_stopped(result))
        text = _text_of(documents[waiting.pop(0)]).replace("\n", " ")
        log.warning("warning: CoreNLP failed with %s; pronouns stay in: %s", fault[1], text)
    return [path if path.exists() else None for path in outputs]


def _text_of(lines: Sequence[Line]) -> str:
    return "\n".join(" ".join(line.words) for line in lines)


def _command(model_dir: Path) -> list[str]:
    """Return the Java command that annotates each text that the file "files" names."""
    folder = corenlp_install.jar_folder(model_dir)
    if corenlp_install.missing_jars(model_dir):
        raise SeamlineError(
            f"CoreNLP's jars are not in {folder}: rerun with --forcerun fetch_corenlp"
        )
    class_path = os.pathsep.join(str(folder / jar.name) for jar in corenlp_install.JARS)
    command = [corenlp_install.find_java(), *_JAVA_OPTIONS, "-cp", class_path]
    command.append("edu.stanford.nlp.pipeline.StanfordCoreNLP")
    files = {"filelist": "files", "outputFormat": "json", "output.prettyPrint": "false"}
    for key, value in (PROPERTIES | files).items():
        command += [f"-{key}", value]
    return command


def _why_it_stopped(result: subprocess.CompletedProcess[str]) -> str:
    if result.returncode < 0:
        return f"CoreNLP was killed by signal {-result.returncode}, perhaps for want of memory"
    # The lines of a stack trace are indented, and the last cause is the deepest.
    messages = [line for line in result.stdout.splitlines() if line[:1].strip()]
    return f"CoreNLP stopped with status {result.returncode}: {messages[-1] if messages else ''}"
