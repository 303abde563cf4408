SELECT run, winner, count(*) AS sessions FROM sessions GROUP BY ALL;
