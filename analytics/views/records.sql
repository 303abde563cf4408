-- Each name in an imported log that has been merged into another.
CREATE VIEW merged_names AS
SELECT run, key AS written, value AS name
FROM (
    SELECT run, unnest(map_entries(
        from_json(labels -> 'merged_names', '"MAP(VARCHAR, VARCHAR)"')
    ), recursive := true)
    FROM runs
    WHERE source = 'record'
);

-- The evening that each session of an imported log is, or is a part of.
CREATE VIEW evenings AS
SELECT run, session, (part ->> 'evening')::INTEGER AS evening, part ->> 'title' AS title,
    part ->> 'began' AS began
FROM (
    SELECT run, session, header -> '$.scenario.record' AS part
    FROM headers
    WHERE run IN (SELECT run FROM runs WHERE source = 'record')
);

-- The events of imported logs, under merged names. `evening` and `fight` count through the run.
CREATE VIEW observations AS
SELECT events.run, session, seq, evening, (data ->> 'fight')::INTEGER AS fight, round, turn,
    data ->> 'time' AS time, kind, coalesce(actors.name, actor) AS actor,
    coalesce(targets.name, target) AS target, data ->> 'purpose' AS purpose,
    data ->> 'label' AS label, amount, (data ->> 'needs')::BIGINT AS needs,
    data ->> 'result' AS result, (data ->> 'secret')::BOOLEAN AS secret, data
FROM events
JOIN evenings USING (run, session)
LEFT JOIN merged_names actors ON actors.run = events.run AND actors.written = actor
LEFT JOIN merged_names targets ON targets.run = events.run AND targets.written = target;
