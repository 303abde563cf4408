-- Rules that kept setting each other off until they were stopped.
SELECT list_sort(data ->> '$.rules[*]') AS rules, count(DISTINCT session) AS sessions,
    unnest(first({session: session, turn: turn} ORDER BY session_index(session), seq))
FROM events
WHERE run = $run AND kind = 'loop'
GROUP BY rules
ORDER BY sessions DESC, rules
