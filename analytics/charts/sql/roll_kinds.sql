-- Each kind of roll, with the sizes of its pools, a session that has one, and some as they fell.
SELECT rule, data ->> 'purpose' AS purpose, data ->> 'reading' AS reading,
    (data ->> 'sides')::INTEGER AS sides, count(*) AS rolls, min(session) AS session,
    list_sort(list(DISTINCT list_sum((data ->> '$.pool[*][1]')::BIGINT[]))) AS pools,
    min_by([amount] || (data -> 'faces')::BIGINT[], hash(session_index(session), seq), 100) AS examples
FROM events
WHERE run = $run AND session_index(session) < $sample AND kind = 'roll'
    AND json_array_length(data, 'faces') > 0
GROUP BY ALL
ORDER BY ALL;
