"""Finding Java and Stanford CoreNLP's jars, and fetching the jars through Maven.

CoreNLP is under the GPL, so Seamline ships none of it and runs it as a separate program.
"""

import logging
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from seamline.errors import SeamlineError
from seamline.runtime.hashing import file_sha256, value_hash

log = logging.getLogger(__name__)


class Jar(NamedTuple):
    name: str
    coordinates: str
    sha256: str


VERSION = "4.5.10"
# The annotators that we use need none of the libraries that CoreNLP's POM lists.
JARS = (
    Jar(
        f"stanford-corenlp-{VERSION}.jar",
        f"edu.stanford.nlp:stanford-corenlp:{VERSION}:jar",
        "f813ce4ed7319d79225f2a520d40733075c6b3500dd0b81ee069229e461aab43",
    ),
    Jar(
        f"stanford-corenlp-{VERSION}-models.jar",
        f"edu.stanford.nlp:stanford-corenlp:{VERSION}:jar:models",
        "a5da9f6feb35a0fd2ea2cbe8909bede3952965b238a68c833ae3e031ed9026a0",
    ),
)
_COPY_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy"
_BOTH_JARS = " and ".join(jar.name for jar in JARS)
_OR_THE_SIEVE = "To go without CoreNLP, set features.coreference to sieve"


def users_folder() -> Path | None:
    """Return the folder that CORENLP_HOME names, which is only ever read."""
    named = os.environ.get("CORENLP_HOME")
    return Path(named).expanduser().absolute() if named else None


def jar_folder(model_dir: Path) -> Path:
    return users_folder() or model_dir.absolute() / f"stanford-corenlp-{VERSION}"


def missing_jars(model_dir: Path) -> list[Jar]:
    return [jar for jar in JARS if not (jar_folder(model_dir) / jar.name).is_file()]


def find_java() -> str:
    """Return a `java` that starts: the one in JAVA_HOME, as for Maven, or else that on the PATH."""
    java_home = os.environ.get("JAVA_HOME")
    candidates = [shutil.which("java", path=Path(java_home, "bin"))] if java_home else []
    candidates.append(shutil.which("java"))
    for java in filter(None, candidates):
        # macOS has a `java` that only says that there is none.
        if subprocess.run([java, "-version"], capture_output=True).returncode == 0:
            return str(Path(java).absolute())
    raise SeamlineError(
        "CoreNLP needs Java, and no working `java` is in JAVA_HOME or on the PATH. Install Java 8 "
        f"or later, such as Debian's default-jre-headless or conda-forge's openjdk. {_OR_THE_SIEVE}"
    )


def check(model_dir: Path) -> None:
    """Raise an error that says what to install, unless CoreNLP is here or can be fetched."""
    faults = []
    try:
        find_java()
    except SeamlineError as error:
        faults.append(str(error))
    missing = " and ".join(jar.name for jar in missing_jars(model_dir))
    if missing and users_folder():
        faults.append(
            f"CORENLP_HOME is {users_folder()}, which lacks {missing}. Put CoreNLP {VERSION} "
            "there, or unset CORENLP_HOME to have Maven fetch it"
        )
    elif missing and not shutil.which("mvn"):
        faults.append(
            "CoreNLP's jars are fetched through Maven, and there is no `mvn` on the PATH. Install "
            f"Maven (Debian's or conda-forge's maven), or set CORENLP_HOME to a folder with "
            f"{_BOTH_JARS}. {_OR_THE_SIEVE}"
        )
    if faults:
        raise SeamlineError(".\n".join(faults))


def fetch(model_dir: Path) -> str:
    """Put the jars in `model_dir` unless they are at hand, and return their name."""
    check(model_dir)
    folder = jar_folder(model_dir)
    for jar in missing_jars(model_dir):
        _through_maven(jar, folder)

    name = f"Stanford CoreNLP {VERSION} (dcoref)"
    checksums = [file_sha256(folder / jar.name) for jar in JARS]
    if checksums == [jar.sha256 for jar in JARS]:
        return name
    if not users_folder():
        raise SeamlineError(f"the jars in {folder} are damaged: delete that folder, and run again")
    # Another build may resolve otherwise, so its name keeps it apart in the cache and the tables.
    log.warning("warning: the jars in CORENLP_HOME are not the pinned ones; the tables say so")
    return f"{name}, from unpinned jars {value_hash(checksums)[:8]}"


def _through_maven(jar: Jar, folder: Path) -> None:
    """Copy a jar into `folder` if its checksum is right. Maven's own settings choose the server."""
    log.info("fetching %s through Maven", jar.coordinates)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".fetch-") as scratch:
        command = ["mvn", "--batch-mode", "--quiet", _COPY_GOAL]
        command += [f"-Dartifact={jar.coordinates}", f"-DoutputDirectory={scratch}"]
        result = subprocess.run(
            command,
            cwd=scratch,  # where Maven finds no project of the user's
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        fetched = Path(scratch, jar.name)
        if result.returncode or not fetched.is_file():
            raise SeamlineError(
                f"Maven could not fetch {jar.coordinates}: {_first_error(result.stdout)}\n"
                f"Run again, or set CORENLP_HOME to a folder with {_BOTH_JARS}"
            )
        checksum = file_sha256(fetched)
        if checksum != jar.sha256:
            raise SeamlineError(
                f"Maven's {jar.name} has the SHA-256 {checksum}, not {jar.sha256}. Delete it from "
                "Maven's local repository (~/.m2/repository by default), and run again"
            )
        fetched.replace(folder / jar.name)


def _first_error(output: str) -> str:
    """Return the line of Maven's output that names the cause. Those after it are general advice."""
    errors = [line for line in output.splitlines() if "ERROR" in line]
    return errors[0] if errors else output.strip()[-300:]
