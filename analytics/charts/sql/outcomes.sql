SELECT run, winner, finished, rounds, count(*) AS sessions, sum(events)::BIGINT AS events
FROM sessions
WHERE run IN $runs
GROUP BY ALL
ORDER BY run, rounds, winner;
