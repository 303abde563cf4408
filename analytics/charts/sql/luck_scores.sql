-- A roll's luck is how far its result lies from the mean for its pool, in standard deviations.
-- `edge` sets a team's luck in one session against that of everyone else.
WITH odds AS (
    SELECT unnest($pools::VARCHAR[]) AS pool, unnest($means::DOUBLE[]) AS mean,
        unnest($spreads::DOUBLE[]) AS spread
), rolled AS NOT MATERIALIZED (
    SELECT session, seq, actor, amount, concat_ws(' ', rule, data ->> 'purpose', data ->> 'reading',
        data ->> 'sides', list_sum((data ->> '$.pool[*][1]')::BIGINT[])) AS pool
    FROM events
    WHERE run = $run AND session_index(session) < $sample AND kind = 'roll'
), judged AS MATERIALIZED (
    SELECT session, actor, ($teams::VARCHAR[])[list_position($names::VARCHAR[], actor)] AS team,
        count(*) AS rolls, sum((amount - mean) / spread) AS luck
    FROM rolled JOIN odds USING (pool)
    GROUP BY ALL
), sides AS (
    SELECT session, team,
        (2 * sum(luck) - sum(sum(luck)) OVER same) / sqrt(sum(sum(rolls)) OVER same) AS edge
    FROM judged
    GROUP BY session, team
    WINDOW same AS (PARTITION BY session)
), bands AS (
    -- Rounded twice, so that the order of a sum cannot move a session across a band's edge.
    SELECT session, team AS luck_team,
        least(greatest(round(round(edge / 0.7, 6)), -2), 2)::INTEGER AS luck_band
    FROM sides
)
