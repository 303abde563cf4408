-- Each kind of roll, with the sizes of its pools, a session that has one, and some as they fell.
-- Each line is parsed once. Only the distinct pools and the examples are looked into further.
WITH rolled AS (
    SELECT session, seq, rule, data, unnest(from_json(data, '{"purpose": "VARCHAR",
        "reading": "VARCHAR", "sides": "INTEGER", "pool": "JSON", "faces": "JSON"}'))
    FROM events
    WHERE run = $run AND session_index(session) < $sample AND kind = 'roll'
)
SELECT rule, purpose, reading, sides, count(*) AS rolls, min(session) AS session,
    list_sort(list_distinct(
        [list_sum((each ->> '$[*][1]')::BIGINT[]) FOR each IN list(DISTINCT pool)])) AS pools,
    [[(line ->> 'amount')::BIGINT] || (line -> 'faces')::BIGINT[]
        FOR line IN min_by(data, hash(session_index(session), seq), 100)] AS examples
FROM rolled
WHERE faces LIKE '[_%]'
GROUP BY rule, purpose, reading, sides
ORDER BY ALL;
