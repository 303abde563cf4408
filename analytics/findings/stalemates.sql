-- Fights that nobody won, and for how many rounds at their end nobody was hurt.
WITH lines AS (
    SELECT session, seq, round, kind, amount AS rounds,
        if(kind = 'fight_end', data ->> 'winner', NULL) AS winner
    FROM events
    WHERE run = $run AND session_index(session) < $sample
        AND kind IN ('fight_start', 'damage', 'fight_end')
), marked AS (
    SELECT *, last_value(if(kind = 'fight_end', NULL, if(kind = 'damage', round, 0)) IGNORE NULLS)
        OVER (PARTITION BY session ORDER BY seq) AS last_hurt
    FROM lines
), fights AS (
    SELECT session, winner IS NULL AND rounds >= $cap AS stalled,
        rounds - last_hurt AS quiet
    FROM marked
    WHERE kind = 'fight_end'
)
SELECT count(*) AS fights, count(*) FILTER (stalled) AS stalemates,
    quantile_disc(quiet, 0.5) FILTER (stalled) AS quiet_rounds,
    first(session ORDER BY quiet DESC, session_index(session)) FILTER (stalled) AS session
FROM fights
