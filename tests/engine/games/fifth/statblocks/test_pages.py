"""Text from a book, in which pages break and entries run together."""

import pytest

from tests.engine.games.fifth.statblocks.homebrew import BITE, CLAW, HEAD, Read, lurker

LINES = [
    *HEAD.splitlines(),
    "Actions",
    "Multiattack. The lurker makes two attacks: one with its bite and one with its claw.",
    *BITE.replace("piercing", "\npiercing").replace(" \n", "\n").splitlines(),
    f"{CLAW}.",
]
LINES[-2] += "."


@pytest.mark.parametrize("place", [4, 7, 10, 11])
@pytest.mark.parametrize(
    "footer",
    ["47 CHAPTER 3 | BESTIARY", "47", "Page 4 of 9", "BEASTS OF THE FEN 112", "© Fen Press"],
)
def test_a_footer_is_skipped_and_named_wherever_it_falls(footer, place):
    read = Read("\n".join([*LINES[:place], footer, *LINES[place:]]))
    assert read.sheet == Read("\n".join(LINES)).sheet
    assert read.remarks == [(place + 1, None)]
    assert read.row["remarks"][0]["text"].endswith(footer.replace("| ", ""))


@pytest.mark.parametrize("header", ["BESTIARY", "12\nBeasts of the Fen", "Appendix A: Beasts 12"])
def test_a_running_header(header):
    read = lurker("Actions", f"{BITE}.", header, f"{CLAW}.")
    assert (list(read.sheet["ability"]), read.missing) == (["bite", "claw"], [])


def test_a_number_that_a_sentence_needs_is_kept():
    save = "Strength saving throw or be knocked prone."
    assert lurker("Actions", f"{BITE}. It must succeed on a DC", "11", save).remarks == []


@pytest.mark.parametrize(
    "text",
    [
        f"Actions\n{BITE}. {CLAW}.",
        f"{BITE}.\n{CLAW}.",
        f"Actions\n{BITE}.\n47 CHAPTER 3 BESTIARY {CLAW}.",
        f"Actions\n{BITE}.\nsee the picture\n" + CLAW.replace("Melee ", "Melee\n"),
    ],
)
def test_an_attack_is_known_by_its_opening(text):
    assert list(lurker(text).sheet["ability"]) == ["bite", "claw"]
