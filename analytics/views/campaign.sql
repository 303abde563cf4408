-- One row for each stage that a session reached. The last is "end".
CREATE VIEW stages AS
SELECT run, session, seq, (data ->> 'number')::INTEGER AS stage, data ->> 'what' AS what,
    (data ->> 'minutes')::BIGINT AS minutes, data -> 'party' AS party
FROM events
WHERE kind = 'stage';

-- How each member of the party stood as a stage began.
CREATE VIEW vitals AS
SELECT run, session, stage, what, unnest(from_json(party, '[{
    "name": "VARCHAR", "hp": "BIGINT", "max_hp": "BIGINT", "energy": "BIGINT", "max_energy": "BIGINT"
}]'), recursive := true)
FROM stages;

CREATE VIEW rests AS
SELECT run, session, seq, actor, data ->> 'length' AS length, amount AS hp_gained,
    (data ->> 'wasted')::BIGINT AS hp_wasted, (data ->> 'energy_gained')::BIGINT AS energy_gained,
    (data ->> 'energy_wasted')::BIGINT AS energy_wasted
FROM events
WHERE kind = 'rest';
