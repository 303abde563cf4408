-- The shortest pair of sessions with different winners: the easiest place to see why.
SELECT baseline.session AS baseline, variant.session AS variant,
    baseline.events + variant.events AS events
FROM sessions AS baseline
JOIN sessions AS variant USING (index)
WHERE baseline.run = $baseline AND variant.run = $variant
    AND baseline.winner IS DISTINCT FROM variant.winner
ORDER BY baseline.events + variant.events, index
LIMIT 1;
