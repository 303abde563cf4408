-- The runs of compare, sweep and the other experiments. `baseline` is the first run of their group.
CREATE VIEW variants AS
SELECT run, coalesce(labels ->> 'group', run) AS baseline, labels ->> 'experiment' AS experiment,
    labels ->> 'variant' AS variant, labels ->> 'path' AS path, labels ->> 'value' AS value
FROM runs
WHERE (labels ->> 'experiment') IS NOT NULL;

-- What a comparison measures. Sessions with the same `index` and run seed had the same dice.
CREATE VIEW outcomes AS
SELECT run, session, index, winner, rounds, coalesce(knock_outs, 0) AS knock_outs,
    (winner IS NULL)::INTEGER AS draws
FROM sessions
LEFT JOIN (
    SELECT run, session, count(*) AS knock_outs FROM falls GROUP BY ALL
) USING (run, session);
