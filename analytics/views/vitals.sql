-- How each member of a campaign's party stood as each of its steps began.
CREATE VIEW party_vitals AS
SELECT run, session, stage, what, unnest(from_json(party, '[{
    "name": "VARCHAR", "hp": "BIGINT", "max_hp": "BIGINT", "energy": "BIGINT", "max_energy": "BIGINT"
}]'), recursive := true)
FROM stages;

-- How everyone stood as a single fight began (stage 1, "fight") and ended (stage 2, "end").
-- No event says so: each number is the sheet's until an event sets it, and then the latest's.
CREATE VIEW fight_vitals AS
WITH entries AS (
    SELECT run, session, unnest(map_entries(scenario.character), recursive := true)
    FROM (
        SELECT run, session, from_json(header::JSON -> 'scenario', '{"stage": ["JSON"],
            "character": "MAP(VARCHAR, STRUCT(hp BIGINT, energy BIGINT, count INTEGER, start JSON, arrives JSON))"
        }') AS scenario
        FROM headers
    )
    WHERE coalesce(len(scenario.stage), 0) = 0
), sheets AS (
    SELECT run, session, hp AS max_hp, coalesce(energy, 0) AS max_energy,
        arrives IS NOT NULL AS is_late,
        unnest(if(count IS NULL, [key], [key || ' ' || copy FOR copy IN range(1, count + 1)])) AS name,
        -- Whoever starts fallen falls as they enter, unless they are dead already.
        if(list_contains(start ->> '$.statuses[*]', 'dead'), 0,
            coalesce((start ->> 'hp')::BIGINT, hp)) AS first_hp,
        coalesce((start ->> 'energy')::BIGINT, energy, 0) AS first_energy
    FROM entries
), moments AS (
    SELECT run, session, seq AS moment, if(kind = 'fight_start', 1, 2) AS stage,
        if(kind = 'fight_start', 'fight', 'end') AS what
    FROM events
    WHERE kind IN ('fight_start', 'fight_end')
), arrivals AS (
    -- A latecomer counts from when they last came on, and as their sheet has them.
    SELECT run, session, target AS name, max(seq) AS arrival
    FROM events
    WHERE kind = 'join'
    GROUP BY ALL
), settings AS (
    SELECT run, session, seq, if(kind = 'improve', actor, target) AS name,
        coalesce(data ->> 'resource', data ->> 'field', data ->> 'name', 'hp') AS field,
        if(kind = 'fall', 0, try_cast(coalesce(data ->> 'value', data ->> 'hp') AS BIGINT)) AS value
    FROM events
    WHERE kind IN ('damage', 'revive', 'recover', 'pay', 'change', 'ruling', 'improve')
        OR (kind = 'fall' AND round = 0)
)
SELECT run, session, stage, what, name,
    coalesce(arg_max(value, seq) FILTER (field = 'hp' AND seq < moment), first_hp) AS hp,
    coalesce(arg_max(value, seq) FILTER (field = 'max_hp' AND seq < moment), max_hp) AS max_hp,
    coalesce(arg_max(value, seq) FILTER (field = 'energy' AND seq < moment), first_energy) AS energy,
    coalesce(arg_max(value, seq) FILTER (field = 'max_energy' AND seq < moment), max_energy)
        AS max_energy
FROM sheets
JOIN moments USING (run, session)
LEFT JOIN arrivals USING (run, session, name)
LEFT JOIN (
    FROM settings LEFT JOIN arrivals USING (run, session, name) WHERE seq > coalesce(arrival, -1)
) USING (run, session, name)
WHERE NOT is_late OR arrivals.arrival < moment
GROUP BY run, session, stage, what, name, first_hp, sheets.max_hp, first_energy, sheets.max_energy;

CREATE VIEW vitals AS
FROM party_vitals UNION ALL FROM fight_vitals;
