-- The measures are those of the view `outcomes`, which would read the events of other runs too.
WITH fallen AS (
    SELECT session, count(*) AS knock_outs
    FROM falls
    WHERE run IN ($baseline, $variant)
    GROUP BY session
), measured AS MATERIALIZED (
    SELECT run, index, [rounds, coalesce(knock_outs, 0), (winner IS NULL)::INTEGER] AS figures
    FROM sessions LEFT JOIN fallen USING (session)
    WHERE run IN ($baseline, $variant)
), paired AS (
    SELECT unnest(['rounds', 'knock_outs', 'draws']) AS measure,
        unnest(baseline.figures) AS old, unnest(variant.figures) AS new
    FROM measured AS baseline
    JOIN measured AS variant USING (index)
    WHERE baseline.run = $baseline AND variant.run = $variant
)
SELECT measure, count(*) AS pairs, sum(old) AS before, sum(old * old) AS before_squared,
    sum(new) AS after, sum(new * new) AS after_squared,
    sum((new - old) * (new - old)) AS change_squared
FROM paired
GROUP BY measure;
