-- What someone tried again and again, and never to any effect.
WITH lines AS (
    -- All that is wanted of `data` is taken here, so that the window need not hold it.
    SELECT session, seq, turn, kind, actor, target, action,
        if(kind = 'command' AND '"using":[]' NOT IN data::VARCHAR, data ->> '/using/0', NULL) AS means,
        kind = 'attempt' AND '"success":true' IN data::VARCHAR AS lands,
        -- A free action with no target, such as a second try, belongs to the command before it.
        (kind = 'command' AND NOT (list_contains($free::VARCHAR[], action)
            AND '"targets":[]' IN data::VARCHAR))
            OR (kind = 'invoke' AND '"by_rule":true' IN data::VARCHAR) AS is_deed
    FROM events
    WHERE run = $run AND session_index(session) < $sample
        AND kind IN ('command', 'invoke', 'attempt', 'no_damage', 'damage', 'status', 'displace')
        AND NOT (is_answer(kind, rule) OR is_own_rule(rule) OR rule = 'core.recharge')
), numbered AS MATERIALIZED (
    SELECT * EXCLUDE (seq), last_value(if(is_deed, seq, NULL) IGNORE NULLS)
        OVER (PARTITION BY session, actor ORDER BY seq) AS deed
    FROM lines
    QUALIFY action IS DISTINCT FROM 'end'
), tries AS (
    -- A save that they roll in someone else's turn is no part of their deed.
    SELECT session, deed, turn, target, bool_or(lands) AS landed,
        bool_or(kind = 'no_damage') AND NOT bool_or(kind IN ('damage', 'status', 'displace'))
            AS harmless
    FROM numbered
    WHERE kind <> 'command'
    GROUP BY ALL
    HAVING bool_or(kind = 'attempt')
), deeds AS (
    SELECT session, deed, turn, actor, action, means,
        -- An area is judged as a whole, since it also catches those whom it was not meant for.
        invoked.deed IS NOT NULL AS is_area
    FROM numbered
    LEFT JOIN (SELECT DISTINCT session, deed FROM numbered WHERE kind = 'invoke') AS invoked
        USING (session, deed)
    WHERE is_deed AND kind = 'command'
)
SELECT actor AS name, action, means, if(is_area, NULL, target) AS target, count(*) AS tries,
    count(*) FILTER (landed) AS harmless_hits,
    unnest(first({session: session, turn: turn} ORDER BY NOT landed, session_index(session), turn))
FROM tries
JOIN deeds USING (session, deed, turn)
GROUP BY actor, action, means, if(is_area, NULL, target)
HAVING NOT bool_or(landed AND NOT harmless)
    AND (count(*) >= $tries OR harmless_hits >= $harmless_hits)
ORDER BY count(*) DESC, name, action, means, target
