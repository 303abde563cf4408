-- How often each pair of results came of the same dice.
SELECT baseline.winner AS before, variant.winner AS after, count(*) AS pairs
FROM sessions AS baseline
JOIN sessions AS variant USING (index)
WHERE baseline.run = $baseline AND variant.run = $variant AND index < $count
GROUP BY ALL;
