-- A roll's luck is how far its result lies from the mean for so many dice, in standard
-- deviations. `edge` sets a team's luck in one session against that of everyone else.
WITH pools AS (
    SELECT session, actor, '"reading":"hits"' IN data::VARCHAR AS counts_hits,
        json_array_length(data, 'faces')::INTEGER AS dice, count(*) AS rolls, sum(amount) AS result
    FROM events
    WHERE run = $run AND session_index(session) < $sample
        AND kind = 'roll' AND rule IN ('rings.roll', 'rings.luck', 'ruins.test')
    GROUP BY ALL
), judged AS MATERIALIZED (
    SELECT session, actor, $teams[list_position($names, actor)] AS team, rolls,
        (result - rolls * if(counts_hits, dice * $hit, $double_means[dice]))
            / nullif(if(counts_hits, sqrt(dice * $hit * (1 - $hit)), $double_spreads[dice]), 0)
            AS luck
    FROM pools
), sides AS (
    SELECT session, team,
        (2 * sum(luck) - sum(sum(luck)) OVER same) / sqrt(sum(sum(rolls)) OVER same) AS edge
    FROM judged
    WHERE luck IS NOT NULL
    GROUP BY session, team
    WINDOW same AS (PARTITION BY session)
)
SELECT actor AS name, NULL AS band, sum(rolls)::BIGINT AS count, sum(luck) / sqrt(sum(rolls)) AS value
FROM judged
WHERE luck IS NOT NULL
GROUP BY actor
UNION ALL
SELECT team, least(greatest(round(edge / 0.7), -2), 2)::INTEGER, count(*),
    count(*) FILTER (winner = team)
FROM sides JOIN (FROM sessions WHERE run = $run) USING (session)
GROUP BY ALL
ORDER BY ALL;
