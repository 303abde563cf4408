-- How many sessions differ in any event from the baseline's of the same index.
WITH stories AS (
    SELECT run, session_index(session) AS index, bit_xor(hash(seq, data::VARCHAR)) AS story
    FROM events
    WHERE run IN ($baseline, $variant)
    GROUP BY ALL
)
SELECT count(*) FILTER (baseline.story <> variant.story) AS sessions
FROM stories AS baseline
JOIN stories AS variant USING (index)
WHERE baseline.run = $baseline AND variant.run = $variant;
