WITH measured AS MATERIALIZED (
    UNPIVOT (
        SELECT run, index, rounds::BIGINT AS rounds, knock_outs, draws::BIGINT AS draws
        -- Asked for one by one, only these runs' events are read.
        FROM (FROM outcomes WHERE run = $baseline UNION FROM outcomes WHERE run = $variant)
    ) ON rounds, knock_outs, draws INTO NAME measure VALUE value
)
SELECT measure, count(*) AS pairs,
    sum(baseline.value) AS before, sum(baseline.value * baseline.value) AS before_squared,
    sum(variant.value) AS after, sum(variant.value * variant.value) AS after_squared,
    sum((variant.value - baseline.value) * (variant.value - baseline.value)) AS change_squared
FROM measured AS baseline
JOIN measured AS variant USING (index, measure)
WHERE baseline.run = $baseline AND variant.run = $variant
GROUP BY measure;
