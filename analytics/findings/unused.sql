-- Every rule that an event cites, and every ability that a command or a rule uses.
SELECT DISTINCT 'rule' AS what, rule AS name
FROM events
WHERE run = $run AND rule IS NOT NULL
UNION ALL
SELECT DISTINCT 'ability', coalesce(data ->> 'ability', data ->> '/using/0')
FROM (
    SELECT DISTINCT data
    FROM events
    WHERE run = $run AND session_index(session) < $sample AND kind IN ('command', 'invoke')
        AND NOT is_answer(kind, rule)
)
ORDER BY ALL
