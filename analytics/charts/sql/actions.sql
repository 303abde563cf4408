-- A surrender is credited to whoever forced it, and a change of side to whoever convinced.
-- A convert who goes back to their own team has not been convinced.
WITH lines AS (
    -- One pass over the events. Few lines need reading, and each of those is parsed once.
    SELECT kind, if(kind = 'surrender', target, actor) AS name, action,
        if(action = 'use' OR kind = 'side', data, NULL) AS line, count(*) AS times
    FROM events
    WHERE run = $run AND kind IN ('command', 'surrender', 'side')
        AND action IS DISTINCT FROM 'end' AND NOT is_answer(kind, rule)
    GROUP BY ALL
)
SELECT kind, name, action, if(action = 'use', line ->> '/using/0', NULL) AS ability,
    sum(times)::BIGINT AS times
FROM lines
WHERE CASE kind
    WHEN 'side' THEN (line ->> 'team') <> (line ->> 'home')
    WHEN 'command' THEN name IS NOT NULL OR action = 'use'
    ELSE true
END
GROUP BY ALL
ORDER BY ALL;
