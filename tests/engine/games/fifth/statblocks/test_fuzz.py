"""A damaged stat block is refused, or gives a rule file that loads."""

import pytest

from tests.engine.games.fifth.statblocks.homebrew import Read
from tests.engine.games.fifth.statblocks.test_layouts import LAYOUTS
from tests.fuzzing import chances, mutated, unless_refused


@pytest.mark.soak
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_changed_block(layout):
    texts = (mutated(LAYOUTS[layout], chance) for chance in chances(layout, 4))
    found = [read for text in texts if (read := unless_refused("brew.txt", Read, text))]
    assert found and all(read.rules().sheets["Rex"].hp == read.sheet["hp"] for read in found)
