-- A surrender is credited to whoever forced it, and a change of side to whoever convinced.
-- A convert who goes back to their own team has not been convinced.
SELECT kind, if(kind = 'surrender', target, actor) AS name, action, NULL AS ability,
    count(*) AS times
FROM events
WHERE run = $run AND kind IN ('command', 'surrender')
    AND (kind = 'surrender' OR actor IS NOT NULL) AND action IS DISTINCT FROM 'end'
    AND action IS DISTINCT FROM 'use' AND NOT is_answer(kind, rule)
GROUP BY ALL
UNION ALL
SELECT kind, actor, action, data ->> '/using/0', count(*)
FROM events
WHERE run = $run AND kind = 'command' AND action = 'use'
GROUP BY ALL
UNION ALL
SELECT kind, actor, NULL, NULL, count(*)
FROM events
WHERE run = $run AND kind = 'side' AND (data ->> 'team') <> (data ->> 'home')
GROUP BY ALL
ORDER BY ALL;
