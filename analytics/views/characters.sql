-- The team on which each character of a run first came on to the board.
CREATE VIEW characters AS
SELECT run, target AS name, arg_min(data ->> 'team', seq) AS team
FROM events
WHERE kind = 'enter'
GROUP BY run, target;
