-- The scenario as it was played.
SELECT header::JSON -> 'scenario' AS scenario
FROM headers
WHERE run = $run
ORDER BY session_index(session)
LIMIT 1
