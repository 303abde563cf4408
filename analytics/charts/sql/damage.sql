-- `hp` were lost, and temporary HP `absorbed` the rest. A blow's first term names its `cause`.
-- Many events have the same line, which is then parsed once.
WITH lines AS (
    SELECT data, count(*) AS times FROM events WHERE run = $run AND kind = 'damage' GROUP BY data
), blows AS (
    SELECT times, data ->> '$.terms[0][0]' AS cause, unnest(from_json(data, '{"actor": "VARCHAR",
        "target": "VARCHAR", "amount": "BIGINT", "absorbed": "BIGINT", "rule": "VARCHAR"}'))
    FROM lines
)
SELECT actor, target, cause, rule = 'core.lingering' AS lasting, sum(times)::BIGINT AS times,
    sum(times * amount)::BIGINT AS hp, coalesce(sum(times * absorbed), 0)::BIGINT AS absorbed,
    count(absorbed) < count(*) AS is_hidden
FROM blows
GROUP BY ALL
ORDER BY ALL;
