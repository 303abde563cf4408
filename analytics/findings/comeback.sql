-- The fight whose winner was furthest behind in HP lost. A team that seldom wins comes first.
WITH lines AS (
    SELECT session, seq, turn, kind, target, if(kind = 'damage', amount, -amount) AS lost,
        CASE kind WHEN 'enter' THEN data ->> 'team' WHEN 'fight_end' THEN data ->> 'winner' END AS side
    FROM events
    WHERE run = $run AND session_index(session) < $sample AND (
        kind IN ('fight_start', 'fight_end', 'enter')
        OR (round > 0 AND kind IN ('damage', 'revive'))
        OR (round > 0 AND kind = 'recover' AND '"resource":"hp"' IN data::VARCHAR)
    )
), marked AS (
    SELECT *, count(*) FILTER (kind = 'fight_start') OVER (PARTITION BY session ORDER BY seq) AS fight
    FROM lines
), teams AS (
    SELECT session, target, arg_min(side, seq) AS team
    FROM marked
    WHERE kind = 'enter'
    GROUP BY session, target
), fights AS (
    SELECT session, fight, side AS winner,
        count(*) OVER (PARTITION BY fight, side) / count(*) OVER (PARTITION BY fight) AS win_rate
    FROM marked
    WHERE kind = 'fight_end'
)
SELECT session, fight, winner, win_rate, turn,
    sum(if(team = winner, lost, -lost)) OVER (PARTITION BY session, fight ORDER BY seq)::BIGINT
        AS behind
FROM marked
JOIN teams USING (session, target)
JOIN fights USING (session, fight)
WHERE lost IS NOT NULL AND winner IS NOT NULL
QUALIFY behind > 0 OR win_rate <= 0.25
ORDER BY win_rate <= 0.25 DESC, behind DESC, session_index(session), seq
LIMIT 1
