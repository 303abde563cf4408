-- The most that each character held of each resource, and whether a cap ever took any of it.
WITH gains AS (
    SELECT session, seq, round, turn, rule, target AS name, amount,
        coalesce(data ->> 'resource', data ->> 'field') AS resource,
        try_cast(data ->> 'value' AS BIGINT) AS value,
        try_cast(data ->> 'wasted' AS BIGINT) AS wasted
    FROM events
    WHERE run = $run AND session_index(session) < $sample AND kind IN ('recover', 'change')
        AND round > 0
), peaks AS (
    SELECT session, name, resource, max(value) AS peak, arg_min(value - amount, seq) AS start,
        max(amount) AS gain, coalesce(sum(wasted), 0) AS wasted,
        first({turn: turn, round: round, rule: rule} ORDER BY value DESC, seq) AS reached
    FROM gains
    GROUP BY session, name, resource
)
SELECT name, resource, max(peak) AS most, quantile_disc(peak, 0.5) AS usual,
    quantile_disc(start, 0.5) AS start, max(gain) AS largest_gain, sum(wasted)::BIGINT AS wasted,
    first(session ORDER BY peak DESC, session_index(session)) AS session,
    unnest(first(reached ORDER BY peak DESC, session_index(session)))
FROM peaks
WHERE peak IS NOT NULL
GROUP BY name, resource
ORDER BY most DESC, name, resource
