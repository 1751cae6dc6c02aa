"""A question of each kind, whose words would be markup, gaps or instructions if they were let."""

from seamline import BlocksQuestion, GappedQuestion, InsertionQuestion, OrderingQuestion
from seamline.lessons.heading import Heading

HOSTILE = (
    """Tom & Ann wrote <script>document.title = "run"</script>, [[1]] and '</p><img src=x>' """
    "]]> &amp; {{ 7 }} for $4."
)
LONG = f"See https://example.org/{'long' * 40} now."
RUBRIC = "Put the sentences in the correct order, said the teacher."
HEADING = Heading("Kilns & <b>clay</b> / part 1", 'The "Potter\'s" <i>Post</i>')

INSERTION = InsertionQuestion(
    "0#0",
    "insert",
    "However, this kiln had cracked.",
    ["", "Ana built a kiln.", f"\n\n{HOSTILE}\n\n", f"Ben mended the crack. {LONG}", ""],
    2,
    "easier",
)
ORDERING = OrderingQuestion(
    "1#5",
    "order",
    [HOSTILE, "Clay is dug in May.", RUBRIC, "Then it dries."],
    [1, 3, 0, 2],
    "harder",
)
BLOCKS = BlocksQuestion(
    "2#9",
    "blocks",
    [
        "A. Lee sold pots.",
        "They broke. So she wept.",
        f"Her pots were thin. {HOSTILE}",
        "She packed them in straw. The cart fell over.",
    ],
    [0, 2, 3, 1],
    "easier",
)
GAPPED = GappedQuestion(
    "3#16",
    "fill",
    ["Glaze is a kind of glass.", f"{HOSTILE}\n\n", "It turns green.", "\n\nA. Lee uses both."],
    [
        "Iron turns it brown.",
        f"Copper is one colouring. {HOSTILE}",
        "Wheels spin.",
        "This glass melts.",
    ],
    [3, 1, 0],
    "harder",
)
QUESTIONS = [INSERTION, ORDERING, BLOCKS, GAPPED]
