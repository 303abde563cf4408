-- A line of NULL is a choice that was left to greedy, in a fight.
SELECT actor AS name, try_cast(data ->> '$.details.tactic' AS INTEGER) AS line, count(*) AS fired
FROM events
WHERE run = $run AND kind = 'command' AND round > 0 AND actor IN (SELECT unnest($names))
    AND (line IS NOT NULL OR action NOT IN ('end', 'decline', 'pick'))
GROUP BY ALL;
