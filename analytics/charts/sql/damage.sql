-- `hp` were lost, and temporary HP `absorbed` the rest.
-- Many events have the same line, which is then parsed once.
WITH lines AS (
    SELECT data, count(*) AS times FROM events WHERE run = $run AND kind = 'damage' GROUP BY data
), parsed AS (
    SELECT times, cause_of(data ->> 'rule', data) AS cause, unnest(from_json(data, '{"actor": "VARCHAR",
        "target": "VARCHAR", "amount": "BIGINT", "absorbed": "BIGINT", "rule": "VARCHAR"}'))
    FROM lines
)
SELECT dealer_of(actor, target, rule) AS actor, target, cause, rule = 'core.lingering' AS lasting,
    sum(times)::BIGINT AS times,
    sum(times * amount)::BIGINT AS hp, coalesce(sum(times * absorbed), 0)::BIGINT AS absorbed,
    count(absorbed) < count(*) AS is_hidden
FROM parsed
GROUP BY ALL
ORDER BY ALL;
