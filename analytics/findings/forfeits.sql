-- The turns that policies lost by going wrong, for each character and cause.
SELECT actor AS name, data ->> 'reason' AS reason, count(*) AS turns,
    first(session ORDER BY session_index(session), seq) AS session,
    first(turn ORDER BY session_index(session), seq) AS turn
FROM events
WHERE run = $run AND kind = 'forfeit'
GROUP BY ALL
ORDER BY turns DESC, name, reason
