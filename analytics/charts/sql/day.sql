-- How each member stands as each stage begins. The "end" after a lost fight is left out.
WITH members AS (
    SELECT session, line.number AS stage, line.what, unnest(line.party, recursive := true)
    FROM (
        SELECT session, from_json(data, '{"number": "INTEGER", "what": "VARCHAR", "party": [{
            "name": "VARCHAR", "hp": "BIGINT", "max_hp": "BIGINT",
            "energy": "BIGINT", "max_energy": "BIGINT"}]}') AS line
        FROM events
        WHERE run = $run AND session_index(session) < $sample AND kind = 'stage'
    )
)
SELECT stage, what, name, count(*) AS sessions, sum(hp) / nullif(sum(max_hp), 0) AS hp,
    sum(energy) / nullif(sum(max_energy), 0) AS energy,
    count(*) FILTER (max_energy > 0) AS sessions_with_energy
FROM members JOIN (SELECT session, winner FROM sessions WHERE run = $run) USING (session)
WHERE is_reached(stage, what, winner, $stages, $party)
GROUP BY ALL
ORDER BY ALL;
