-- For each fight of the scenario: who won, by who came first in the order of turns.
WITH marked AS (
    SELECT session, kind, amount, data,
        count(*) FILTER (kind = 'fight_start') OVER (PARTITION BY session ORDER BY seq) AS fight
    FROM events
    WHERE run = $run AND session_index(session) < $sample AND kind IN ('fight_start', 'fight_end')
), fights AS (
    SELECT session, fight, any_value(data ->> '/order/0') AS opener,
        any_value(data ->> 'winner') AS winner, any_value(amount) AS rounds
    FROM marked
    GROUP BY session, fight
)
SELECT fight, opener, winner, count(*) AS fights, min(rounds) AS rounds,
    first(session ORDER BY rounds, session_index(session)) AS session
FROM fights
WHERE winner IS NOT NULL AND opener IS NOT NULL
GROUP BY fight, opener, winner
ORDER BY fight, opener, winner
