SELECT actor, target, count(*) AS times, sum(amount)::BIGINT AS hp
FROM events
WHERE run = $run AND kind = 'damage'
GROUP BY ALL
ORDER BY ALL;
