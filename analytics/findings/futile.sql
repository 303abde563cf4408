-- What someone tried again and again, and never to any effect.
WITH numbered AS (
    SELECT session, turn, kind, actor, target, action, data,
        -- A free action with no target, such as a second try, belongs to the command before it.
        kind = 'command' AND NOT (list_contains($free::VARCHAR[], action)
            AND '"targets":[]' IN data::VARCHAR) AS is_deed,
        count(*) FILTER (is_deed) OVER (PARTITION BY session ORDER BY seq) AS deed
    FROM events
    WHERE run = $run AND session_index(session) < $sample
        AND kind IN ('command', 'attempt', 'no_damage', 'status')
), tries AS (
    SELECT session, deed, target,
        bool_or(kind = 'attempt' AND '"success":true' IN data::VARCHAR) AS landed,
        bool_or(kind = 'no_damage') AND NOT bool_or(kind = 'status') AS harmless
    FROM numbered
    WHERE kind <> 'command'
    GROUP BY ALL
    HAVING bool_or(kind = 'attempt')
), deeds AS (
    SELECT session, deed, turn, actor, action, data
    FROM numbered
    WHERE is_deed
)
SELECT actor AS name, action, data ->> '/using/0' AS means, target, count(*) AS tries,
    count(*) FILTER (landed) AS harmless_hits,
    unnest(first({session: session, turn: turn} ORDER BY NOT landed, session_index(session), turn))
FROM tries
JOIN deeds USING (session, deed)
GROUP BY actor, action, means, target
HAVING NOT bool_or(landed AND NOT harmless)
    AND (count(*) >= $tries OR harmless_hits >= $harmless_hits)
ORDER BY count(*) DESC, name, action, means, target
