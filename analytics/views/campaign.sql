-- One row for each stage that a session reached. The last is "end".
CREATE VIEW stages AS
SELECT run, session, seq, (data ->> 'number')::INTEGER AS stage, data ->> 'what' AS what,
    (data ->> 'minutes')::BIGINT AS minutes, data -> 'party' AS party
FROM events
WHERE kind = 'stage';

-- A campaign also has an "end" after the fight that stops it, which is not the end of its day.
-- `winner` is the session's, and `length` is how many there are before the end.
CREATE MACRO is_reached(stage, what, winner, length, party) AS
what <> 'end' OR (stage > length AND coalesce(winner = party, true));

CREATE VIEW rests AS
SELECT run, session, seq, actor, data ->> 'length' AS length, amount AS hp_gained,
    (data ->> 'wasted')::BIGINT AS hp_wasted, (data ->> 'energy_gained')::BIGINT AS energy_gained,
    (data ->> 'energy_wasted')::BIGINT AS energy_wasted
FROM events
WHERE kind = 'rest';

-- Whether the member in the `data` of a rest has Energy: by their sheet, or gained since.
CREATE MACRO has_energy(member, data, by_sheet) AS
list_contains(by_sheet::VARCHAR[], member)
    OR (data ->> 'energy')::BIGINT + (data ->> 'energy_wasted')::BIGINT > 0;
