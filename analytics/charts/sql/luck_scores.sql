-- A roll's luck is how far its result lies from the mean for so many dice, in standard
-- deviations. `edge` sets a team's luck in one session against that of everyone else.
WITH pools AS (
    SELECT session, actor, '"reading":"hits"' IN data::VARCHAR AS counts_hits,
        json_array_length(data, 'faces')::INTEGER AS dice, count(*) AS rolls, sum(amount) AS result
    FROM events
    WHERE run = $run AND session_index(session) < $sample AND kind = 'roll' AND rule IN $test_rules
    GROUP BY ALL
), judged AS MATERIALIZED (
    SELECT session, actor, ($teams::VARCHAR[])[list_position($names::VARCHAR[], actor)] AS team, rolls,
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
), bands AS (
    -- Rounded twice, so that the order of a sum cannot move a session across a band's edge.
    SELECT session, team AS luck_team,
        least(greatest(round(round(edge / 0.7, 6)), -2), 2)::INTEGER AS luck_band
    FROM sides
)
