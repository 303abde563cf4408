-- What someone tried again and again, and never to any effect.
WITH numbered AS (
    SELECT session, turn, kind, actor, target, action, data,
        -- A free action with no target, such as a second try, belongs to the command before it.
        (kind = 'command' AND NOT (list_contains($free::VARCHAR[], action)
            AND '"targets":[]' IN data::VARCHAR))
            OR (kind = 'invoke' AND '"by_rule":true' IN data::VARCHAR) AS is_deed,
        max(seq) FILTER (is_deed) OVER (PARTITION BY session, actor ORDER BY seq) AS deed
    FROM events
    WHERE run = $run AND session_index(session) < $sample
        AND kind IN ('command', 'invoke', 'attempt', 'no_damage', 'damage', 'status', 'displace')
        AND NOT (is_answer(kind, rule) OR is_own_rule(rule) OR rule = 'core.recharge')
), tries AS (
    -- A save that they roll in someone else's turn is no part of their deed.
    SELECT session, deed, turn, target,
        bool_or(kind = 'attempt' AND '"success":true' IN data::VARCHAR) AS landed,
        bool_or(kind = 'no_damage') AND NOT bool_or(kind IN ('damage', 'status', 'displace'))
            AS harmless
    FROM numbered
    WHERE kind <> 'command'
    GROUP BY ALL
    HAVING bool_or(kind = 'attempt')
), deeds AS (
    SELECT session, deed, turn, actor, action, data,
        -- An area is judged as a whole, since it also catches those whom it was not meant for.
        bool_or(kind = 'invoke') OVER (PARTITION BY session, deed) AS is_area
    FROM numbered
    WHERE kind IN ('command', 'invoke')
    QUALIFY is_deed AND kind = 'command' AND action <> 'end'
)
SELECT actor AS name, action, data ->> '/using/0' AS means,
    if(is_area, NULL, target) AS target, count(*) AS tries,
    count(*) FILTER (landed) AS harmless_hits,
    unnest(first({session: session, turn: turn} ORDER BY NOT landed, session_index(session), turn))
FROM tries
JOIN deeds USING (session, deed, turn)
GROUP BY actor, action, means, if(is_area, NULL, target)
HAVING NOT bool_or(landed AND NOT harmless)
    AND (count(*) >= $tries OR harmless_hits >= $harmless_hits)
ORDER BY count(*) DESC, name, action, means, target
