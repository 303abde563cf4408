SELECT actor AS name, NULL AS band, sum(rolls)::BIGINT AS count, sum(luck) / sqrt(sum(rolls)) AS value
FROM judged
GROUP BY actor
UNION ALL
SELECT luck_team, luck_band, count(*), count(*) FILTER (winner = luck_team)
FROM bands JOIN (FROM sessions WHERE run = $run) USING (session)
GROUP BY ALL
ORDER BY ALL;
