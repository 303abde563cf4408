import pytest

from engine.explain.citations import cite
from engine.scenario.load import load, load_data
from turnwright.operations.whatif.option_words import as_override, options_on_offer


@pytest.mark.parametrize(
    ("name", "overrides"),
    [
        ("rings-mirror", ["options.core.disabled=['examine', 'flee']", "options.rings.revivals=2"]),
        ("ruins-oasis", ["options.ruins.text=fr"]),
        ("caravan", []),
    ],
)
def test_every_option_reads_back_as_it_is_printed_and_as_it_is_offered(name, overrides):
    rules = load(name, overrides)
    printed = [option["words"] for rule in cite(rules, rules.rules) for option in rule["options"]]
    offered = [f"{option.name} = {option.value}" for option in options_on_offer(rules)]
    for lines in (printed, offered):
        assert len(lines) > 5
        read = load_data(rules.resolved, name, [as_override(rules, line) for line in lines])
        for option in rules.ruleset.options().values():
            assert option.settled(read.options) == option.settled(rules.options), option.name
