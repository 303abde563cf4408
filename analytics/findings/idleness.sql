-- Turns in a fight that a character ended without doing anything, captives' turns apart.
WITH own AS (
    SELECT session, seq, turn, round, kind, action, amount,
        if(kind IN ('command', 'surrender', 'forfeit'), actor, target) AS name,
        CASE WHEN kind = 'surrender' THEN true
            WHEN kind IN ('enter', 'side', 'revive') THEN false
            WHEN kind IN ('status', 'status_end') AND list_contains($peaceful::VARCHAR[], data ->> 'status')
                THEN kind = 'status'
        END AS captive
    FROM events
    WHERE run = $run AND session_index(session) < $sample AND kind IN
        ('command', 'forfeit', 'surrender', 'enter', 'side', 'revive', 'status', 'status_end')
        AND NOT is_answer(kind, rule)
), marked AS (
    SELECT session, name, turn, round, kind, action, amount,
        last_value(captive IGNORE NULLS) OVER (PARTITION BY session, name ORDER BY seq) AS captive
    FROM own
), turns AS (
    SELECT session, name, turn, count(*) = 1 AND max(amount) > 0 AS idle
    FROM marked
    WHERE kind IN ('command', 'forfeit') AND round > 0 AND captive IS NOT true
    GROUP BY session, name, turn
    HAVING bool_or(action = 'end')
), by_session AS (
    SELECT session, name, count(*) AS turns, count(*) FILTER (idle) AS idle_turns,
        quantile_disc(turn, 0.5) FILTER (idle) AS turn
    FROM turns
    GROUP BY session, name
)
SELECT name, sum(turns)::BIGINT AS turns, sum(idle_turns)::BIGINT AS idle,
    count(*) FILTER (idle_turns >= $spell) AS long_spells, max(idle_turns) AS most,
    unnest(first({session: session, turn: turn} ORDER BY idle_turns DESC, session_index(session)))
FROM by_session
GROUP BY name
HAVING idle > 0
ORDER BY idle / sum(turns) DESC, name
