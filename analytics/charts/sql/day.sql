-- How each member stands as each stage begins. The "end" after a lost fight is left out.
WITH members AS (
    SELECT line.number AS stage, line.what, unnest(line.party, recursive := true)
    FROM (
        SELECT from_json(data, '{"number": "INTEGER", "what": "VARCHAR", "party": [{
            "name": "VARCHAR", "hp": "BIGINT", "max_hp": "BIGINT",
            "energy": "BIGINT", "max_energy": "BIGINT"}]}') AS line
        FROM events
        WHERE run = $run AND session_index(session) < $sample AND kind = 'stage'
    )
)
SELECT stage, what, name, count(*) AS sessions, sum(hp) / nullif(sum(max_hp), 0) AS hp,
    sum(energy) / nullif(sum(max_energy), 0) AS energy
FROM members
WHERE what <> 'end' OR stage > $stages
GROUP BY ALL
ORDER BY ALL;
