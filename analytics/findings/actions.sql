-- How often each action is taken in a fight, and what follows before the next command or turn.
WITH marked AS (
    SELECT session, kind,
        last_value(CASE kind WHEN 'command' THEN action WHEN 'turn' THEN 'end' END IGNORE NULLS)
            OVER (PARTITION BY session ORDER BY seq) AS action
    FROM events
    WHERE run = $run AND session_index(session) < $sample AND round > 0
        AND kind IN ('turn', 'command', 'damage', 'fall', 'surrender')
), by_session AS (
    SELECT session, action, count(*) FILTER (kind = 'command') AS uses,
        count(*) FILTER (kind = 'damage') AS wounds,
        count(*) FILTER (kind IN ('fall', 'surrender')) AS taken_out
    FROM marked
    GROUP BY session, action
)
SELECT action, sum(uses)::BIGINT AS uses, sum(wounds)::BIGINT AS wounds,
    sum(taken_out)::BIGINT AS taken_out,
    first(session ORDER BY by_session.taken_out DESC, by_session.uses DESC, session_index(session))
        AS session
FROM by_session
WHERE action IS NOT NULL
GROUP BY action
ORDER BY action
