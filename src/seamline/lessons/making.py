"""From passages and a user's options to a whole quiz."""

from collections.abc import Callable, Iterable, Sequence

from seamline.errors import SeamlineError, note_once, unknown
from seamline.inputs.passages import Passage
from seamline.lessons import gapped
from seamline.lessons.margins import fair_margins
from seamline.lessons.proposals import BLOCKS_SIZES, ORDER_SIZES
from seamline.lessons.questions import KINDS, Kind, QuizQuestion, by_version
from seamline.lessons.search import Search, Step
from seamline.lessons.sections import Article, articles_of
from seamline.lessons.versions import MOST_VERSIONS, on_sheets
from seamline.lessons.wishes import Wishes
from seamline.tool import models

SLOTS = (4, 5)


def kinds_named(names: str | Sequence[str]) -> list[Kind]:
    """Return the kinds in a list, or in a string with commas. `mixed` stands for all."""
    listed = names.split(",") if isinstance(names, str) else names
    if not isinstance(listed, Sequence) or not listed:
        raise SeamlineError("name a kind of question, such as `insert` or `mixed`")
    named = [str(name).strip() for name in listed]
    for name in named:
        if name not in (*KINDS, "mixed"):
            raise SeamlineError(unknown("kind of question", name, (*KINDS, "mixed")))
    return [kind for kind in KINDS if kind in named or "mixed" in named]


def wishes_of(
    kind: str | Sequence[str] = "insert",
    count: int | None = None,
    seed: int = 0,
    slots: int = 4,
    versions: int = 1,
) -> Wishes:
    """Return a user's options as the search takes them, or raise at one that is not valid."""
    if not (count is None or (type(count) is int and count > 0)) or type(seed) is not int:
        raise SeamlineError("`count` is a whole number from 1, and `seed` a whole number")
    if type(slots) is not int or slots not in SLOTS:
        raise SeamlineError(f"an insertion question has 4 or 5 slots, and not {slots!r}")
    if type(versions) is not int or not 1 <= versions <= MOST_VERSIONS:
        raise SeamlineError(f"`versions` is a whole number from 1 to {MOST_VERSIONS}")
    return Wishes(kinds_named(kind), fair_margins(), slots, versions, count, seed)


def quiz(
    passages: Sequence[Passage],
    wishes: Wishes,
    model: models.Model,
    device: str,
    progress: Callable[[Iterable[Step]], Iterable[Step]] = iter,
) -> list[QuizQuestion]:
    """Return the questions in the order of the text, version by version."""
    articles = articles_of(passages)
    lack = what_is_lacking(articles, wishes)
    if lack:
        note_once(lack)
        return []
    search = Search(articles, models.load_scorers(model, device), wishes)
    for _ in progress(search.steps()):
        if len(search.kept) == wishes.count:
            break
    kept = sorted(search.kept, key=lambda question: question.sentences[0])
    questions = on_sheets(kept, wishes.versions, wishes.seed)
    _note_shortfalls(questions, wishes)
    return questions


def _note_shortfalls(questions: list[QuizQuestion], wishes: Wishes) -> None:
    """Tell the user if the quiz has fewer questions, kinds or versions than were asked for."""
    made = len(questions) // wishes.versions
    made_kinds = {question.kind for question in questions}
    missing = [kind for kind in wishes.kinds if kind not in made_kinds]
    if not made:
        note_once(f"no question would have one clear answer; {_advice(wishes)}")
    elif wishes.count and made < wishes.count:
        note_once(f"only {made} of the {wishes.count} questions that were asked for are fair")
    elif missing and not wishes.count:
        note_once(f"no fair question was found of these kinds: {', '.join(missing)}")
    sheets = by_version(questions).values()
    distinct_sheets = {
        str([(question.id, question.answer) for question in sheet]) for sheet in sheets
    }
    if 0 < len(distinct_sheets) < wishes.versions:
        note_once(
            f"these questions allow only {len(distinct_sheets)} sheets, so some versions are alike"
        )


def what_is_lacking(articles: list[Article], wishes: Wishes) -> str | None:
    """Return why no question can be made, if that shows without a model."""
    fewest = {
        "insert": wishes.slots + wishes.least_forms - 1,
        "order": min(ORDER_SIZES),
        "blocks": min(BLOCKS_SIZES),
        "fill": gapped.FEWEST_SENTENCES,
    }
    needed = min(fewest[kind] for kind in wishes.kinds)
    longest = max((len(section) for article in articles for section in article), default=0)
    if longest >= needed:
        return None
    return (
        f"a question needs {needed} sentences in a row, with no heading or list among them, and "
        f"the most here is {longest}; a longer piece of running prose would help"
    )


def _advice(wishes: Wishes) -> str:
    """Return what a user could try when no question was fair."""
    remedies = ["a longer text", "one that tells a story or explains step by step"]
    if len(wishes.kinds) < len(KINDS):
        remedies.append("the kind `mixed`")
    if wishes.slots > min(SLOTS):
        remedies.append("four slots")
    if wishes.versions > 1:
        remedies.append("one version")
    return f"try {', '.join(remedies[:-1])}, or {remedies[-1]}"
