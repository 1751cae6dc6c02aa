"""What the models read of a question that runs across paragraphs."""

import pytest

from seamline.inputs.requests import slots_of
from seamline.records.settings import Reading


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bees hum. [A] They\nfly. [B]", ["Bees hum.", "They fly.", ""]),
        ("Bees hum.\n\n[A] They fly. [B]", ["Bees hum.\n\n", "They fly.", ""]),
        ("Bees hum. [A]\n\nThey fly. [B]", ["Bees hum.", "\n\nThey fly.", ""]),
        ("[A] Bees hum.\n \n\nThey fly. [B]", ["", "Bees hum.\n\nThey fly.", ""]),
        (
            "[A] Bees hum.\nThey fly.\nAnts do not. [B]",
            ["", "Bees hum. They fly. Ants do not.", ""],
        ),
        ("Bees hum.\n\nThey fly.", ["", "Bees hum.", "They fly.", ""]),
    ],
)
def test_a_blank_line_reaches_the_model_on_its_side_of_a_mark(text, expected, line_end):
    slots = slots_of({"text": text.replace("\n", line_end)}, Reading())
    assert slots.readings() == expected
