"""spaCy's English pipeline: fetching it, and parsing with it."""

import importlib.util
import logging
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from seamline.errors import SeamlineError
from seamline.linguistics.tokens import Token, relation_of
from seamline.runtime import network

log = logging.getLogger(__name__)

MODEL, VERSION = "en_core_web_sm", "3.8.0"
FOLDER = f"{MODEL}-{VERSION}"
WHEEL = (
    "https://github.com/explosion/spacy-models/releases/download/"
    f"{FOLDER}/{FOLDER}-py3-none-any.whl"
)


class SpacyParser:
    def __init__(self, model_dir: Path) -> None:
        import spacy

        if not (model_dir / FOLDER).is_dir():
            raise SeamlineError(_missing(model_dir, "rerun with --forcerun fetch_parser"))
        self._pipeline = spacy.load(model_dir / FOLDER, exclude=["ner", "senter"])

    def parse(self, sentences: list[str]) -> list[list[Token]]:
        """Parse each sentence on its own, without letting spaCy split it again."""
        documents = [self._pipeline.make_doc(sentence) for sentence in sentences]
        for document in documents:
            for token in document[1:]:
                token.is_sent_start = False
        return [
            [
                Token(
                    token.text,
                    token.idx,
                    token.lemma_.lower(),
                    token.pos_,
                    token.tag_,
                    token.head.i,
                    relation_of(token.dep_),
                )
                for token in document
            ]
            for document in self._pipeline.pipe(documents, batch_size=256)
        ]


def fetch(model_dir: Path) -> str:
    """Put the model in `model_dir` unless it is there, and return its name."""
    target = model_dir / FOLDER
    faults = []
    for source in (_from_installed_package, _from_conda_forge, _from_makers):
        if target.is_dir():
            break
        model_dir.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=model_dir, prefix=".fetch-") as scratch:
            try:
                source(Path(scratch))
                config = next(Path(scratch).rglob(f"{FOLDER}/config.cfg"), None)
                if config:
                    config.parent.rename(target)
            except (SeamlineError, OSError, zipfile.BadZipFile) as error:
                faults.append(str(error))
    if not target.is_dir():
        remedy = f"`python -m spacy download {MODEL}` where that works ({'; '.join(faults)})"
        raise SeamlineError(_missing(model_dir, f"install micromamba, or run {remedy}"))
    return f"spaCy {FOLDER}"


def _missing(model_dir: Path, remedy: str) -> str:
    """Return the message for a model that is not in its folder."""
    return f"spaCy's model {FOLDER} is not in {model_dir}: copy it there, or {remedy}"


def _from_installed_package(scratch: Path) -> None:
    """Copy the model into `scratch`, if it is installed as a Python package."""
    package = importlib.util.find_spec(MODEL)
    if package and package.origin:
        shutil.copytree(Path(package.origin).parent, scratch / MODEL)


def _from_conda_forge(scratch: Path) -> None:
    """Install the model under `scratch` from conda-forge, if there is micromamba or conda."""
    tool = shutil.which("micromamba") or shutil.which("conda")
    if tool:
        log.info("fetching %s from conda-forge with %s", FOLDER, tool)
        command = [tool, "create", "--yes", "--quiet", "--no-deps", "--copy"]
        command += ["--prefix", str(scratch.resolve() / "environment")]
        command += ["--override-channels", "--channel", "conda-forge"]
        command += [f"spacy-model-{MODEL}={VERSION}"]
        result = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
        if result.returncode:
            raise SeamlineError(f"{tool} failed: {result.stderr.strip()[-300:]}")


def _from_makers(scratch: Path) -> None:
    """Download the model's wheel from spaCy's releases, and unpack it in `scratch`."""
    log.info("fetching %s", WHEEL)
    network.with_retries(lambda: network.save(WHEEL, scratch / "model.whl"))
    with zipfile.ZipFile(scratch / "model.whl") as wheel:
        wheel.extractall(scratch)
