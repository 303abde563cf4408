-- Many events have the same line, which is then parsed once.
WITH lines AS (
    SELECT data, count(*) AS times FROM events WHERE run = $run AND kind = 'recover' GROUP BY data
), tries AS (
    SELECT times, unnest(from_json(data,
        '{"actor": "VARCHAR", "resource": "VARCHAR", "amount": "BIGINT", "wasted": "BIGINT"}'))
    FROM lines
)
SELECT actor, resource, sum(times)::BIGINT AS tries,
    coalesce(sum(times) FILTER (amount > 0), 0)::BIGINT AS gains,
    coalesce(sum(times * amount), 0)::BIGINT AS gained,
    coalesce(sum(times * wasted), 0)::BIGINT AS wasted
FROM tries
GROUP BY ALL
ORDER BY ALL;
