"""The puzzles and true answers that another system is scored against."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from seamline.corpora.readers import grouped, label_of, wording_key
from seamline.corpora.records import Answer, Document, Puzzle, read_answers, stream_puzzles
from seamline.errors import SeamlineError, listed
from seamline.evaluation.readings import Case
from seamline.inputs import requests
from seamline.records.record import Record
from seamline.records.settings import Reading
from seamline.records.values import id_of


def stored_cases(puzzles: Path, answers: Path, splits: Iterable[str]) -> dict[str, Case]:
    """Return each puzzle of these splits with its answer, by id, from the workflow's files."""
    answer_of = {answer.id: answer for answer in read_answers(answers, splits)}
    return {
        puzzle.id: Case(puzzle, answer_of[puzzle.id])
        for puzzle in stream_puzzles(puzzles)
        if puzzle.id in answer_of
    }


def cases_of(name: str, records: Iterable[Record], reading: Reading) -> dict[str, Case]:
    """Return each of a user's records as a test puzzle with its answer, by id.

    A record without an id goes by its index, as on the command line. A document without an answer
    is taken to be in its true order. `name` is the input's, for errors.
    """
    asked = list(_requests(records, reading))
    ids = Counter(document.id for document, _ in asked)
    if not ids:
        raise SeamlineError(f"{name} holds no documents")
    repeated = [key for key, count in ids.items() if count > 1]
    if repeated:
        raise SeamlineError(f"{name} has repeated ids: {listed(repeated)}")
    questions = [document for document, _ in asked if document.missing is not None]
    if 0 < len(questions) < len(asked):
        raise SeamlineError(f"{name} holds both insertion questions and documents to order")
    groups = {question.id: question.group for question in grouped(questions)}
    cases = {}
    for document, request in asked:
        identity = document.id, groups.get(document.id, document.group), "test"
        puzzle = Puzzle(*identity, document.sentences, document.missing)
        if isinstance(request, requests.ToInsert):
            answer = Answer(*identity, slot=request.answer, genre=document.genre)
            cases[document.id] = Case(puzzle, answer, request.labels)
        else:
            order = request.answer or list(range(len(document.sentences)))
            cases[document.id] = Case(puzzle, Answer(*identity, order, genre=document.genre))
    return cases


def _requests(
    records: Iterable[Record], reading: Reading
) -> Iterator[tuple[Document, requests.ToOrder | requests.ToInsert]]:
    """Yield each record both as a document and as a request to order or to insert.

    An error names the record that caused it.
    """
    for index, record in enumerate(records):
        try:
            if record.fault:
                raise SeamlineError(record.fault)
            fields = record.fields
            key = str(id_of(fields, index)).strip()
            genre = label_of(fields, "genre")
            source = label_of(fields, "document") or fields.get("group")
            if "sentence" not in fields and "segments" not in fields:
                given = requests.ordering_of(key, fields, reading)
                yield Document(key, source or key, sentences=given.sentences, genre=genre), given
                continue
            asked = requests.insertion_of(key, fields, reading)
            if asked.answer is None:
                raise SeamlineError("the question has no `answer` to score against")
            group = source or wording_key(" ".join(asked.question.segments))
            yield Document(key, group, "", None, *asked.question, genre=genre), asked
        except SeamlineError as error:
            raise record.error(str(error)) from None
