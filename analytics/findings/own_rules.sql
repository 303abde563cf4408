-- For each of a scenario's own rules and each character: how often it went off, was offered and
-- taken as a reaction, was given as a status, or was used as an ability.
WITH reactions AS (
    FROM offers WHERE run = $run AND asks = 'reaction'
), seen AS (
    SELECT session, turn, rule, actor AS name, 'went_off' AS what FROM triggers WHERE run = $run
    UNION ALL
    SELECT session, turn, unnest(list_distinct(rules)), actor, 'offered' FROM reactions
    UNION ALL
    SELECT session, turn, rule, actor, 'taken' FROM reactions WHERE rule IS NOT NULL
    UNION ALL
    SELECT session, turn, 'status.' || (data ->> 'status'), target, 'given'
    FROM events
    WHERE run = $run AND kind = 'status'
    UNION ALL
    SELECT session, turn, 'ability.' || coalesce(data ->> 'ability', data ->> '/using/0'), actor, 'used'
    FROM events
    WHERE run = $run AND kind IN ('command', 'invoke')
        AND (action = 'use' OR '"by_rule":true' IN data::VARCHAR)
)
SELECT rule, name, what, count(*) AS times,
    unnest(first({session: session, turn: turn} ORDER BY session_index(session), turn))
FROM seen
GROUP BY rule, name, what
ORDER BY rule, what, times DESC, name
