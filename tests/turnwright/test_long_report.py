"""A report holds only the opening of a long session."""

import re

import pytest

from events.log import check_log
from events.store import Store
from turnwright.web.reports import rendering


@pytest.mark.parametrize(("longest", "is_cut"), [(10_000, False), (100, True)])
def test_it_says_what_it_holds_and_leads_to_nothing_else(desk, monkeypatch, longest, is_cut):
    desk.playtest(1, "--set", "character.Ash.hp=40", "--set", "character.Birch.hp=40")
    events = len(Store(desk.store_path).load("latest").log.lines)
    framed, standalone = [], rendering.standalone
    monkeypatch.setattr(rendering, "LONGEST_WHOLE", longest)
    monkeypatch.setattr(rendering, "OPENING_EVENTS", 50)
    monkeypatch.setattr(
        rendering, "standalone", lambda s, **how: framed.append(s.log) or standalone(s, **how)
    )
    desk.run("report", "latest", "-o", "report.html")
    html, [log] = (desk.folder / "report.html").read_text(), framed

    held = len(log.lines)
    assert 30 < held <= 50 if is_cut else held == events
    assert not check_log(log)
    assert (f"Only the first {held} of its {events} events" in html) == is_cut
    moments = [int(seq) for seq in re.findall(r"#watch/\w+-0/(\d+)", html)]
    assert moments
    assert max(moments) < held
