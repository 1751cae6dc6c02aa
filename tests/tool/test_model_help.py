import re
from typing import get_type_hints

import pytest

from seamline.cli.fill import fill
from seamline.cli.insert import insert
from seamline.tool.models import NAMES


@pytest.mark.parametrize(("command", "task"), [(fill, "insertion"), (insert, "insertion")])
def test_the_help_offers_only_models_that_are_shipped(command, task):
    [option] = get_type_hints(command, include_extras=True)["model"].__metadata__
    offered = re.findall(r"(\w+)(?: \(the default\))?,", option.help)
    assert offered[0] == NAMES[task][0]
    assert set(offered) <= set(NAMES[task])
