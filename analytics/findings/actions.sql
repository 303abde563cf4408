-- How often each action is taken in a fight, and what follows before the next command or turn.
-- What a scenario's own rule does, or has someone else do, is not the action's work.
WITH lines AS NOT MATERIALIZED (
    SELECT session, seq, kind, actor, if(kind = 'turn', 'end', action) AS action,
        kind IN ('command', 'turn') AS is_deed, kind = 'damage' AND is_own_rule(rule) AS is_own
    FROM events
    WHERE run = $run AND session_index(session) < $sample AND round > 0
        AND kind IN ('turn', 'command', 'invoke', 'damage', 'fall', 'surrender')
        AND NOT is_answer(kind, rule)
), effects AS (
    SELECT session, seq, kind, actor, is_own, lag(seq) OVER so_far AS previous,
        last_value(if(is_deed, action, NULL) IGNORE NULLS) OVER so_far AS action,
        last_value(if(is_deed, actor, NULL) IGNORE NULLS) OVER so_far AS doer,
        last_value(if(is_deed, seq, NULL) IGNORE NULLS) OVER so_far AS deed
    FROM lines
    WINDOW so_far AS (PARTITION BY session ORDER BY seq)
    QUALIFY NOT is_deed
), blamed AS (
    SELECT *, is_own OR (kind = 'damage' AND actor <> doer
        AND bool_or(kind = 'invoke') OVER (PARTITION BY session, deed, actor)) AS by_rule
    FROM effects
), marked AS (
    SELECT session, kind, action
    FROM blamed
    QUALIFY by_rule IS NOT true AND (kind <> 'fall' OR previous IS NULL
        OR lag(if(by_rule, seq, NULL)) OVER (PARTITION BY session ORDER BY seq)
            IS DISTINCT FROM previous)
    UNION ALL
    SELECT session, kind, action FROM lines WHERE is_deed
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
