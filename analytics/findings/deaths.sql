-- Sessions that a players' team wins, and those of its characters who are dead at the end.
WITH won AS (
    SELECT session, winner
    FROM sessions
    WHERE run = $run AND index < $sample AND list_contains($teams::VARCHAR[], winner)
), fates AS (
    SELECT session, target AS name, arg_max(
        if(kind = 'ruling', (data ->> 'value') = 'true', kind IN ('fall', 'status')), seq) AS is_dead
    FROM events
    WHERE run = $run AND session_index(session) < $sample
        AND kind IN ('fall', 'status', 'status_end', 'revive', 'ruling')
        AND '"dead"' IN data::VARCHAR
        AND ('dead' IN (data ->> 'status', data ->> 'field')
            OR list_contains(data ->> '$.cleared[*]', 'dead'))
    GROUP BY ALL
), dead AS (
    SELECT session, name, count(*) OVER (PARTITION BY session) AS toll,
        count(*) OVER (PARTITION BY name) AS deaths
    FROM fates JOIN won USING (session)
    WHERE is_dead AND ($teams::VARCHAR[])[list_position($names::VARCHAR[], name)] = winner
)
SELECT (SELECT count(*) FROM won) AS wins, count(DISTINCT session) AS costly, max(toll) AS most,
    first(session ORDER BY toll DESC, session_index(session)) AS session,
    first(name ORDER BY deaths DESC, name) AS name, max(deaths) AS times
FROM dead
