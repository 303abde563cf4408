WITH fights AS (
    SELECT amount AS rounds, row_number() OVER (PARTITION BY session ORDER BY seq) AS fight
    FROM events
    WHERE run = $run AND kind = 'fight_end'
)
SELECT fight, count(*) AS sessions, avg(rounds) AS mean, quantile_disc(rounds, 0.05) AS low,
    quantile_disc(rounds, 0.95) AS high
FROM fights
GROUP BY fight
ORDER BY fight;
