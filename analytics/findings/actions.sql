-- How often each action is taken in a fight, and what follows before the next command or turn.
-- What a scenario's own rule does, or has someone else do, is not the action's work.
WITH commanded AS (
    SELECT session, seq, kind, actor, target, rule,
        last_value(CASE kind WHEN 'command' THEN action WHEN 'turn' THEN 'end' END IGNORE NULLS)
            OVER so_far AS action,
        last_value(if(kind IN ('command', 'turn'), actor, NULL) IGNORE NULLS) OVER so_far AS doer,
        count(*) FILTER (kind IN ('command', 'turn')) OVER so_far AS deed
    FROM events
    WHERE run = $run AND session_index(session) < $sample AND round > 0
        AND kind IN ('turn', 'command', 'invoke', 'damage', 'fall', 'surrender')
        AND NOT is_answer(kind, rule)
    WINDOW so_far AS (PARTITION BY session ORDER BY seq)
), blamed AS (
    SELECT *, kind = 'damage' AND (is_own_rule(rule) OR (actor <> doer
        AND bool_or(kind = 'invoke') OVER (PARTITION BY session, deed, actor))) AS by_rule
    FROM commanded
), marked AS (
    SELECT session, kind, action
    FROM blamed
    QUALIFY by_rule IS NOT true
        AND NOT (kind = 'fall' AND lag(by_rule) OVER (PARTITION BY session ORDER BY seq) IS true)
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
