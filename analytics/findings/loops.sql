-- For each rule that gets the fallen up: how often it does so for one character in one fight.
WITH marked AS (
    SELECT session, kind, target, rule, turn,
        count(*) FILTER (kind = 'fight_start') OVER (PARTITION BY session ORDER BY seq) AS fight
    FROM events
    WHERE run = $run AND session_index(session) < $sample AND kind IN ('fight_start', 'revive')
), cycles AS (
    SELECT session, rule, target AS name, count(*) AS times, max(turn) AS turn
    FROM marked
    WHERE kind = 'revive'
    GROUP BY session, fight, rule, target
    HAVING times >= $times
)
SELECT rule, count(DISTINCT session) AS sessions, max(times) AS most,
    unnest(first({session: session, name: name, turn: turn}
        ORDER BY times DESC, session_index(session), turn))
FROM cycles
GROUP BY rule
ORDER BY rule
