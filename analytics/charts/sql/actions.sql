-- A surrender is credited to whoever forced it, and a change of side to whoever convinced.
SELECT kind, if(kind = 'surrender', target, actor) AS name, action, count(*) AS times
FROM events
WHERE run = $run AND kind IN ('command', 'surrender', 'side')
    AND (kind = 'surrender' OR actor IS NOT NULL) AND action IS DISTINCT FROM 'end'
GROUP BY ALL
ORDER BY ALL;
