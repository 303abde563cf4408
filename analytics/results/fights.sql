-- name: endings
SELECT winner, finished, rounds, count(*) AS sessions, sum(events) AS events,
    sum(decisions) AS decisions
FROM sessions
WHERE run = $run
GROUP BY ALL;

-- name: characters
-- Each blow and each fall counts once for its target and once for its actor, who is NULL unless
-- one of the `$names`.
WITH lines AS (
    SELECT kind, if(kind = 'damage', dealer_of(actor, target, rule), actor) AS actor, target,
        amount, if(kind = 'damage', data::VARCHAR, NULL) AS blow, count(*) AS times
    FROM events
    WHERE run = $run AND (
        kind IN ('damage', 'surrender', 'forfeit')
        OR (kind IN ('recover', 'pay') AND '"resource":"hp"' IN data::VARCHAR)
    )
    GROUP BY ALL
    UNION ALL
    SELECT 'fall', actor, target, 0, NULL, count(*) FROM falls WHERE run = $run GROUP BY ALL
), pairs AS MATERIALIZED (
    SELECT kind, if(actor IN $names, actor, NULL) AS dealer, target, sum(times) AS times,
        sum(times * amount) AS amount,
        coalesce(sum(times * try_cast(blow ->> 'absorbed' AS BIGINT)), 0) AS absorbed
    FROM lines
    GROUP BY ALL
), roles AS (
    SELECT dealer AS name, true AS acting, kind, times, amount, absorbed FROM pairs
    UNION ALL
    SELECT target, false, kind, times, amount, absorbed FROM pairs
)
SELECT name,
    sum(if(kind = 'damage' AND acting, amount + absorbed, 0))::BIGINT AS damage_dealt,
    sum(if(kind = 'damage' AND NOT acting, amount + absorbed, 0))::BIGINT AS damage_taken,
    sum(if(acting, absorbed, 0))::BIGINT AS absorbed_dealt,
    sum(if(NOT acting, absorbed, 0))::BIGINT AS absorbed_taken,
    sum(if(kind = 'pay' AND NOT acting, amount, 0))::BIGINT AS hp_paid,
    sum(if(kind = 'recover' AND acting, amount, 0))::BIGINT AS healing,
    sum(if(kind = 'fall' AND acting, times, 0))::BIGINT AS knock_outs,
    sum(if(kind = 'fall' AND NOT acting, times, 0))::BIGINT AS falls,
    sum(if(kind = 'surrender' AND acting, times, 0))::BIGINT AS surrenders,
    sum(if(kind = 'forfeit' AND acting, times, 0))::BIGINT AS forfeits
FROM roles
GROUP BY name;

-- name: appearances
SELECT target AS name, count(DISTINCT session) AS sessions
FROM events
WHERE run = $run AND kind = 'enter'
GROUP BY target;

-- name: spent_and_fallen
SELECT kind, coalesce(data ->> 'resource', data ->> 'status') AS name, sum(total)::BIGINT AS total
FROM (
    SELECT kind, data, sum(if(kind = 'pay', amount, 1)) AS total
    FROM events
    WHERE run = $run AND kind IN ('pay', 'fall')
    GROUP BY ALL
)
GROUP BY ALL
ORDER BY ALL;
