-- The views that all others build on. They read stored_runs, stored_sessions and stored_events,
-- which analytics/database.py defines over the store's files.

-- `labels` holds the run's short details, such as a comparison's group and variant.
CREATE VIEW runs AS
SELECT run, source, scenario, created, seed, planned, stored, finished, labels
FROM stored_runs;

-- `events` counts the whole log, undone events included.
CREATE VIEW sessions AS
SELECT run, session, index, seed, winner, rounds, events, decisions, finished, receipt,
    parent, parent_seq
FROM stored_sessions;

-- The first line of each log, with the scenario that was played.
CREATE VIEW headers AS
SELECT run, session, header
FROM stored_sessions;

CREATE VIEW history AS
SELECT run, session, seq, round, turn, kind, actor, target, amount, rule,
    data::JSON AS data, action, undone
FROM stored_events;

CREATE VIEW events AS
SELECT run, session, seq, round, turn, kind, actor, target, amount, rule, data, action
FROM history
WHERE NOT undone;

CREATE VIEW rolls AS
SELECT run, session, seq, actor, try_cast(data -> 'faces' AS INTEGER[]) AS faces, round, turn,
    data ->> 'purpose' AS purpose, try_cast(data ->> 'sides' AS INTEGER) AS sides,
    data ->> 'reading' AS reading, amount, rule
FROM events
WHERE kind = 'roll'
UNION ALL
-- A real table's roll may mix dice, and then has no one `sides`. Only known faces are listed.
SELECT run, session, seq, actor,
    [face FOR face IN (data ->> '$.dice[*].face')::INTEGER[] IF face IS NOT NULL], round, turn,
    purpose, if(len(sizes) = 1, sizes[1], NULL), 'total', amount, NULL
FROM (
    SELECT *, list_distinct((data ->> '$.dice[*].sides')::INTEGER[]) AS sizes
    FROM observations
    WHERE kind = 'record.roll'
);
