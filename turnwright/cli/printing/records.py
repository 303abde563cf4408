"""Printing what is imported from a real table's log: its import, timeline, checks and names."""

from collections import Counter
from typing import Any

from engine.words import listed, tallied
from events.command import GM
from events.kinds.records import RoundSeen, TurnSeen
from events.store import Store
from turnwright.cli.output import heading, say, say_wrapped, show_table
from turnwright.operations.printed_commands import command_for

Json = dict[str, Any]
_DISPUTES_SHOWN = 30


def show_import(result: Json, store: Store) -> None:
    for note in result["notes"]:
        say_wrapped(note, hanging=0)
    if "session" in result:
        stored = "Stored as" if result["new"] else "It was stored already, as"
        is_played = store.run(result["run"]).source != "record"
        unfinished = ", not finished" if is_played and not result["finished"] else ""
        return say(
            f"{stored} session {result['session']}: {result['events']:,} events{unfinished}."
        )
    run, secret = result["run"], result["secret"]
    read = f"Read {tallied(result['messages'], 'message')} ({result['format']})."
    if result["new"]:
        say(f"{read} Stored {tallied(result['added'], 'event')} as the run {run}.")
    else:
        added = tallied(result["added"], "new event") if result["added"] else "nothing"
        say(f"{read} Added {added} to the run {run}; {result['already']:,} were there already.")
    held = f"{tallied(result['evenings'], 'evening')} and {tallied(result['fights'], 'fight')}"
    say(f"{result['name']} has {held}.")
    if secret:
        say(f"Secret, and left out of reports unless you ask: {tallied(secret, 'event')}.")
    if result["skipped"]:
        heading("Skipped")
        first = {each["why"]: each["where"] for each in reversed(result["skipped"])}
        for why, count in Counter(each["why"] for each in result["skipped"]).most_common():
            say_wrapped(f"{count:,}: {why} ({'first at ' * (count > 1)}{first[why]})", 2)
    heading("Next")
    say(f"  {command_for(store, 'results', run)}")
    say(f"  {command_for(store, 'disputes', run)}")
    hint = "    (some characters seem to have several)" if result["aliases"] else ""
    return say(f"  {command_for(store, 'names', run)}{hint}")


def show_timeline(result: Json) -> None:
    seen = "" if result["viewer"] == GM else ", without what was secret"
    say(f"Session {result['session']}: {result['name']}, {result['title']}{seen}")
    fight: object = ()
    for line in result["story"]:
        if line["fight"] != fight:
            fight = line["fight"]
            heading(f"Fight {fight}" if fight else "Outside a fight")
        indent = "" if line["kind"] in (RoundSeen.kind, TurnSeen.kind) else "  "
        say(f"{line['seq']:>5}  {indent}{'(secret) ' * line['secret']}{line['words']}")
        if (check := line["check"]) and check["verdict"] in ("wrong", "doubtful"):
            say(f"{'':>11}{check['verdict'].capitalize()}: {check['why']}")


def show_moments(lines: list[Json]) -> None:
    for line in lines:
        say(f"Event {line['seq']}, {line['where']}: {'(secret) ' * line['secret']}{line['words']}")
        if check := line["check"]:
            say_wrapped(f"{check['verdict'].capitalize()}: {check['why']}", 2)


def show_disputes(result: Json) -> None:
    say(f"{result['name']}, {result['session'] or result['run']}: {result['verdict']}\n")
    verdicts = ("holds", "wrong", "doubtful", "unchecked")
    show_table(
        ("Check", *map(str.capitalize, verdicts)),
        ((row["subject"], *(f"{row[each]:,}" for each in verdicts)) for row in result["counts"]),
    )
    for verdict in filter(result.get, ("wrong", "doubtful")):
        heading(verdict.capitalize())
        for each in result[verdict][:_DISPUTES_SHOWN]:
            place = f"{each['session']}, event {each['seq']} ({each['where']})"
            say_wrapped(f"{place}: {'(secret) ' * each['secret']}{each['what']}", 2)
            say_wrapped(each["why"], 4, hanging=0)
        if more := len(result[verdict][_DISPUTES_SHOWN:]):
            say(f"  There are {more:,} more; --json lists them all.")
    if result["unchecked"]:
        heading("Not checked")
    for each in result["unchecked"]:
        say_wrapped(f"{each['subject']}: {each['count']:,}. {each['why']}", 2)
    if left_out := result["secrets_left_out"]:
        say(f"\nLeft out as secret: {tallied(left_out, 'event')}. --secrets checks them too.")


def show_names(result: Json, store: Store) -> None:
    show_table(
        ("Character", "Events", "Also written"),
        (
            (
                row["name"],
                f"{row['events']:,}",
                "; ".join(n for n in row["written"] if n != row["name"]),
            )
            for row in result["characters"]
        ),
    )
    for first, *others in result["suggested"]:
        say(f"\n{listed([first, *others])} may be one character. To merge them:")
        say(f"  {command_for(store, 'names', result['run'], *others, '--into', first)}")


def show_unusual(result: Json) -> None:
    from turnwright.operations.records.unusual import COLUMNS, in_words

    say(f"Fight {result['fight']} of {result['run']}, beside the playtest {result['playtest']}.")
    say_wrapped(f"{result['verdict']}\n", hanging=0)
    if result["figures"]:
        show_table(COLUMNS, map(in_words, result["figures"]))
    say()
    for note in result["notes"]:
        say_wrapped(note, hanging=0)
