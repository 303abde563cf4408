"""Whether logs are intact and reproduced, and each fault."""

from typing import Any

from turnwright.cli.output import say

_FAULTS_SHOWN = 20


def show_verification(result: dict[str, Any], changed: bool) -> None:
    faults, rolls = result["faults"], result["rolls"]
    say(f"Sessions:   {result['sessions']:,}")
    say(f"Intact:     {'yes' if result['intact'] else 'NO'}")
    if changed:
        altered = sum(fault["check"] == "reproduced" for fault in faults)
        say(f"Altered:    {altered:,} of them, by that change")
    else:
        say(f"Reproduced: {'yes' if result['reproduced'] else 'NO'}")
    if rolls["derived"] and result["reproduced"]:
        say(f"Dice:       {rolls['derived']:,} of the rolls were derived again from the seed")
    if rolls["typed"]:
        say(f"Unprovable: {rolls['typed']:,} of the rolls were typed in")
    if result["receipt"]:
        say(f"Receipt:    {result['receipt']}")
    if match := result["receipt_match"]:
        covered = "all" if match["events"] == match["of"] else f"the first {match['events']:,} of"
        events = f"{covered} {match['of']:,} events"
        say(f"The receipt that was kept fits {events} of {match['session']}.")
    for note in result["notes"]:
        say(note)
    for fault in faults[:_FAULTS_SHOWN]:
        keys = {"line": "line", "turn": "turn", "seq": "event"}
        places = [
            f"{word} {fault[key]}" for key, word in keys.items() if fault.get(key) is not None
        ]
        where = ", ".join(filter(None, [fault["session"], *places])) or "Fault"
        say(f"{where}: {fault['message'].removesuffix('.')}.")
    if len(faults) > _FAULTS_SHOWN:
        say(f"There are {len(faults) - _FAULTS_SHOWN:,} more; --json lists them all.")
