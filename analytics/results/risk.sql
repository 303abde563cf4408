-- One row for each of the `$members` in each session. `lost` is whether another team won it.
WITH suffered AS (
    SELECT session, target AS name,
        bool_or(kind = 'fall' OR (kind = 'damage' AND (data ->> 'hp') = '0')) AS dropped,
        bool_or(kind IN ('fall', 'status') AND (data ->> 'status') = 'dead') AS died,
        sum(amount) FILTER (kind = 'damage') AS hp,
        sum(amount) FILTER (kind = 'pay' AND contains(data ->> 'resource', $slot)) AS slots
    FROM events
    WHERE run = $run AND kind IN ('damage', 'fall', 'status', 'pay') AND target IN $members
    GROUP BY ALL
), seats AS (
    SELECT session, winner, rounds, unnest($members::VARCHAR[]) AS name
    FROM sessions
    WHERE run = $run
)
SELECT session, name, rounds, coalesce(winner = $team, false) AS won,
    coalesce(winner <> $team, false) AS lost, coalesce(dropped, false) AS dropped,
    coalesce(died, false) AS died, coalesce(hp, 0)::BIGINT AS hp, coalesce(slots, 0)::BIGINT AS slots
FROM seats LEFT JOIN suffered USING (session, name)
ORDER BY session
