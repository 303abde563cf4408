SELECT fight, count(*) AS sessions, avg(rounds) AS mean, quantile_disc(rounds, 0.05) AS low,
    quantile_disc(rounds, 0.95) AS high, count(*) FILTER (winner <> $party) AS lost,
    count(*) FILTER (winner IS NULL) AS drawn
FROM fights
WHERE run = $run
GROUP BY fight
ORDER BY fight;
