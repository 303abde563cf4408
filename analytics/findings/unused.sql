-- Every rule that an event cites, and every ability that a command uses.
SELECT DISTINCT 'rule' AS what, rule AS name
FROM events
WHERE run = $run AND rule IS NOT NULL
UNION ALL
SELECT DISTINCT 'ability', data ->> '/using/0'
FROM (
    SELECT DISTINCT data
    FROM events
    WHERE run = $run AND session_index(session) < $sample AND kind = 'command'
)
ORDER BY ALL
