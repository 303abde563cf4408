-- Many events have the same line, which is then parsed once. What a live table hides is NULL.
WITH lines AS (
    SELECT data, count(*) AS times FROM events WHERE run = $run AND kind = 'recover' GROUP BY data
), tries AS (
    SELECT times, unnest(from_json(data,
        '{"actor": "VARCHAR", "resource": "VARCHAR", "amount": "BIGINT", "wasted": "BIGINT"}'))
    FROM lines
    UNION ALL
    -- A roll to heal that fails leaves no other trace.
    SELECT count(*), actor, 'hp', 0, 0
    FROM events
    WHERE run = $run AND kind = 'attempt' AND is_failure_of(kind, rule, data, $remedies)
    GROUP BY actor
)
SELECT actor, resource, sum(times)::BIGINT AS tries,
    sum(times * (amount > 0)::INTEGER)::BIGINT AS gains, sum(times * amount)::BIGINT AS gained,
    sum(times * wasted)::BIGINT AS wasted
FROM tries
GROUP BY ALL
ORDER BY ALL;
