-- name: totals
SELECT count(*) AS sessions, coalesce(sum(events), 0)::BIGINT AS events,
    coalesce(sum(decisions), 0)::BIGINT AS decisions,
    count(*) FILTER (winner IS NULL AND finished) AS draws,
    avg(rounds) AS mean, quantile_disc(rounds, 0.5) AS median, min(rounds) AS least,
    max(rounds) AS most
FROM sessions
WHERE run = $run;

-- name: wins
SELECT winner AS team, count(*) AS wins
FROM sessions
WHERE run = $run
GROUP BY winner;

-- name: characters
-- One pass over the events, with few groups, whatever the size of the run.
WITH pairs AS MATERIALIZED (
    SELECT kind, actor, target, count(*) AS times, sum(amount) AS amount
    FROM events
    WHERE run = $run AND (
        kind IN ('damage', 'fall', 'surrender', 'forfeit')
        OR (kind = 'recover' AND '"resource":"hp"' IN data::VARCHAR)
    )
    GROUP BY ALL
), roles AS (
    SELECT actor AS name, true AS acting, kind, times, amount FROM pairs
    UNION ALL
    SELECT target, false, kind, times, amount FROM pairs
)
SELECT name,
    sum(if(kind = 'damage' AND acting, amount, 0))::BIGINT AS damage_dealt,
    sum(if(kind = 'damage' AND NOT acting, amount, 0))::BIGINT AS damage_taken,
    sum(if(kind = 'recover' AND acting, amount, 0))::BIGINT AS healing,
    sum(if(kind = 'fall' AND acting, times, 0))::BIGINT AS knock_outs,
    sum(if(kind = 'fall' AND NOT acting, times, 0))::BIGINT AS falls,
    sum(if(kind = 'surrender' AND acting, times, 0))::BIGINT AS surrenders,
    sum(if(kind = 'forfeit' AND acting, times, 0))::BIGINT AS forfeits
FROM roles
WHERE name IS NOT NULL
GROUP BY name;

-- name: forfeits
SELECT actor AS name, data ->> 'reason' AS reason, count(*) AS turns, min(session) AS session
FROM events
WHERE run = $run AND kind = 'forfeit'
GROUP BY ALL
ORDER BY turns DESC, name, reason
LIMIT 5;
