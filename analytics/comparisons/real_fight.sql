-- What each character did and suffered in each session, as a real table's log would show it.
WITH own AS (
    SELECT session, seq, kind, actor, target, data,
        last_value(if(kind = 'roll', data ->> 'purpose', NULL) IGNORE NULLS) OVER (
            PARTITION BY session, actor ORDER BY seq
        ) AS rolled_for
    FROM events
    WHERE run = $run AND kind IN ('roll', 'attempt', 'damage')
), attacks AS (
    -- What fails without a roll has no `needs`, and is not what the last roll was for.
    FROM own WHERE kind = 'attempt' AND rolled_for = 'attack' AND (data ->> 'needs') IS NOT NULL
), counted AS (
    SELECT session, actor AS name, 'attacks' AS measure, 1 AS amount FROM attacks
    UNION ALL
    SELECT session, actor, 'hits', (data ->> 'success')::BOOLEAN::INTEGER FROM attacks
    UNION ALL
    -- The whole blow, with what temporary HP absorbed and what went past 0 HP.
    SELECT session, target, 'damage', list_sum((data -> '$.terms[*][1]')::INTEGER[])
    FROM own WHERE kind = 'damage'
    UNION ALL
    SELECT session, target, 'falls', 1 FROM falls WHERE run = $run
)
SELECT session, name, measure, coalesce(sum(amount), 0)::BIGINT AS amount
FROM counted
GROUP BY ALL
