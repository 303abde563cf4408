WITH lines AS (
    SELECT actor, rule, amount, data, count(*) AS times
    FROM events
    WHERE run = $run AND kind = 'recover'
    GROUP BY ALL
)
SELECT actor, data ->> 'resource' AS resource, sum(times)::BIGINT AS tries,
    coalesce(sum(times) FILTER (amount > 0), 0)::BIGINT AS gains,
    coalesce(sum(times * amount), 0)::BIGINT AS gained,
    coalesce(sum(times * (data ->> 'wasted')::BIGINT), 0)::BIGINT AS wasted
FROM lines
GROUP BY ALL
ORDER BY ALL;
