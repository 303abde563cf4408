-- Many events have the same line, which is then parsed once. What a live table hides is left out.
SELECT target, data ->> 'resource' AS resource, sum(total)::BIGINT AS total
FROM (
    SELECT target, data, sum(amount) AS total
    FROM events
    WHERE run = $run AND kind = 'pay' AND amount > 0
    GROUP BY ALL
)
GROUP BY ALL
ORDER BY ALL;
