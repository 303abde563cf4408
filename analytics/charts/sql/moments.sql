-- The events of a few sessions, with a column for each field of a Selection, largest first.
SELECT session, seq, kind, actor, target, action, winner, rounds,
    if(winner IS NOT NULL, 'won', if(finished, 'draw', 'open')) AS result,
    if(kind = 'recover', data ->> 'resource', NULL) AS resource,
    if(kind = 'stage', (data ->> 'number')::INTEGER, NULL) AS stage
FROM events JOIN sessions USING (run, session)
WHERE run = $run AND session IN $sessions
ORDER BY amount DESC, index, seq;
