SELECT kind, actor, target, count(*) AS times, coalesce(sum(amount), 0)::BIGINT AS hp
FROM events
WHERE run = $run AND kind IN ('damage', 'recover')
    AND (kind = 'damage' OR '"resource":"hp"' IN data::VARCHAR)
GROUP BY ALL
ORDER BY ALL;
