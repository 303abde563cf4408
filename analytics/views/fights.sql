-- One row for each fight that has ended. It starts at `seq`, and `winner` is null for a draw.
CREATE VIEW fights AS
SELECT run, session, (count(*) FILTER (kind = 'fight_end') OVER so_far)::INTEGER AS fight,
    lag(seq) OVER so_far AS seq, events.seq AS end_seq, data ->> 'winner' AS winner,
    amount AS rounds
FROM events
WHERE kind IN ('fight_start', 'fight_end')
WINDOW so_far AS (PARTITION BY run, session ORDER BY events.seq)
QUALIFY kind = 'fight_end';
