"""Commands that look into one session."""

from pathlib import Path
from typing import Annotated

import typer

from events.command import GM
from events.errors import TurnwrightError
from turnwright.cli.declaring import command
from turnwright.cli.options import (
    Common,
    PolicyOption,
    SecretsOption,
    SeedOption,
    SessionArgument,
    ViewerOption,
)
from turnwright.cli.output import progress_bar, say, show_json
from turnwright.operations.output_paths import check_output


@command
def replay(
    common: Common,
    session: SessionArgument = "latest",
    turn: Annotated[int | None, typer.Option(metavar="T", help="Stop after that turn.")] = None,
    seq: Annotated[int | None, typer.Option(metavar="N", help="Stop after that event.")] = None,
    html: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the viewer as one file, or into a folder."),
    ] = None,
    viewer: ViewerOption = GM,
) -> None:
    """Tell a session's story, and show how things stand after it."""
    from engine.kernel.viewers import file_warning
    from turnwright.cli.printing.records import show_timeline
    from turnwright.cli.printing.stories import show_state, show_story
    from turnwright.operations.replay import replay

    result = replay(common.store, session, turn=turn, seq=seq, viewer=viewer)
    if html is not None:
        from turnwright.web.records.pages import write_timeline
        from turnwright.web.viewer.standalone import write_standalone

        if not html.is_dir():
            check_output(html, ".html", ".htm")
        start = None if turn is None and seq is None else result["seq"]
        written = (
            write_standalone(common.store, result["session"], html, viewer=viewer, start=start)
            if "state" in result
            else write_timeline(result, html)
        )
        if not common.as_json:
            return say(f"Wrote {written}. {file_warning(result['viewer'])}")
    if common.as_json:
        return show_json(result)
    if "state" not in result:
        return show_timeline(result)
    seen = "" if result["viewer"] == GM else f", as {result['viewer'] or 'a spectator'} saw it"
    say(f"Session {result['session']}{seen}\n")
    show_story(result["story"])
    say(f"\n{result['map']}")
    return show_state(result)


@command
def explain(
    common: Common,
    session: SessionArgument = "latest",
    turn: Annotated[int | None, typer.Option(metavar="T", help="That turn.")] = None,
    seq: Annotated[int | None, typer.Option(metavar="N", help="The action of that event.")] = None,
    line: Annotated[int | None, typer.Option(metavar="L", help="That row of a table log.")] = None,
    round: Annotated[int | None, typer.Option(metavar="R", help="That round.")] = None,
    who: Annotated[str | None, typer.Option(metavar="NAME", help="Only their actions.")] = None,
    subject: Annotated[
        str | None,
        typer.Option("--why", metavar="NAME.FIELD", help="Every change of one value instead."),
    ] = None,
    viewer: ViewerOption = GM,
) -> None:
    """Explain actions: conditions, dice, chances, changes and rules."""
    from turnwright.cli.printing.explanations import show_explanation, show_history
    from turnwright.cli.printing.records import show_moments
    from turnwright.operations.explain import explain, why
    from turnwright.operations.records.stored import is_record

    if subject is not None:
        if {turn, seq, line, round, who} != {None}:
            raise TurnwrightError("--why covers the whole session, so give it alone.")
        return common.show(why(common.store, session, subject, viewer), show_history)
    actions = explain(
        common.store, session, turn=turn, seq=seq, line=line, round=round, who=who, viewer=viewer
    )
    return common.show(
        actions, show_moments if is_record(common.store, session) else show_explanation
    )


@command
def luck(
    common: Common,
    session: SessionArgument = "latest",
    viewer: ViewerOption = GM,
    secrets: SecretsOption = False,
) -> None:
    """Was it luck? Each character's rolls against expectation.

    Of a real table's log, name the run for the whole campaign, or a session for its evening.
    """
    from turnwright.cli.printing.campaigns import show_campaign
    from turnwright.cli.printing.explanations import show_luck
    from turnwright.operations.explain import luck
    from turnwright.operations.records.stored import is_record

    found = luck(common.store, session, viewer, secrets=secrets)
    common.show(found, show_campaign if is_record(common.store, session) else show_luck)


@command
def whatif(
    common: Common,
    session: SessionArgument = "latest",
    turn: Annotated[
        int | None, typer.Option(metavar="T", help="Branch as that turn starts.")
    ] = None,
    seq: Annotated[int | None, typer.Option(metavar="N", help="Or at that event's action.")] = None,
    line: Annotated[int | None, typer.Option(metavar="L", help="Or at a table log's row.")] = None,
    do: Annotated[
        str | None,
        typer.Option("--do", metavar="ROW", help="Another action: 'Asha,attack,Orc,sword'."),
    ] = None,
    dice: Annotated[
        str | None, typer.Option(metavar="FACES", help="Other dice: '6 5 2 / 4 1'.")
    ] = None,
    overrides: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="PATH=VALUE",
            help="Other options or data rules: rule.NAME.enabled=false.",
        ),
    ] = None,
    sessions: Annotated[
        int | None,
        typer.Option(
            "-n", "--sessions", min=0, help="Play both lines out this often: did it matter?"
        ),
    ] = None,
    seed: SeedOption = 0,
    policies: PolicyOption = None,
    by_the_rules: Annotated[
        bool,
        typer.Option(
            "--by-the-rules", help="At a violation: set the table's version against the rules'."
        ),
    ] = False,
    viewer: ViewerOption = GM,
) -> None:
    """Did it matter? Replay with another action, dice or options."""
    from turnwright.cli.printing.branches import show_branch
    from turnwright.operations.whatif import whatif

    with progress_bar("Playing both lines") as progress:
        result = whatif(
            common.store,
            session,
            turn=turn,
            seq=seq,
            line=line,
            command=do,
            dice=dice,
            overrides=overrides or (),
            policies=policies or (),
            count=sessions,
            seed=seed or 0,
            progress=progress,
            by_the_rules=by_the_rules,
            viewer=viewer,
            stores_a_copy=common.as_json,
        )
    common.show(result, show_branch)
