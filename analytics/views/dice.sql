-- Which of a roll's faces count, by the name of its reading, such as "r=1 kh3". Of equal faces the
-- first are kept. Null where dice both explode and are kept, since those are kept whole.
CREATE MACRO is_rerolled(face, reading) AS
CASE regexp_extract(reading, '\br(=|<=|>=)(\d+)', 1)
    WHEN '=' THEN face = regexp_extract(reading, '\br=(\d+)', 1)::INTEGER
    WHEN '<=' THEN face <= regexp_extract(reading, '\br<=(\d+)', 1)::INTEGER
    WHEN '>=' THEN face >= regexp_extract(reading, '\br>=(\d+)', 1)::INTEGER
    ELSE false
END;

-- A face that is thrown again is followed by the one that stands, whatever that shows.
CREATE MACRO standing_faces(faces, reading) AS
list_reduce(
    [[is_rerolled(face, reading)] FOR face IN faces],
    lambda so_far, next: list_append(so_far, NOT (next[1] AND so_far[-1])),
    [true]
)[2:];

CREATE MACRO best_places(faces, standing, sign, count) AS
[place FOR place IN list_grade_up([sign * face FOR face IN faces]) IF standing[place]][:count];

CREATE VIEW played_dice AS
WITH thrown AS (
    SELECT run, session, seq, actor, try_cast(data ->> 'sides' AS INTEGER) AS sides,
        try_cast(data -> 'faces' AS INTEGER[]) AS faces, data ->> 'reading' AS reading
    FROM events
    WHERE kind = 'roll'
), read AS (
    SELECT *, regexp_extract(reading, '\bk([hl])(\d+)', ['end', 'count']) AS keeps,
        if(regexp_matches(reading, '\br[<>=]'), standing_faces(faces, reading),
            repeat([true], len(faces))) AS standing
    FROM thrown
), chosen AS (
    SELECT *, if(keeps.count = '', NULL, best_places(
        faces, standing, if(keeps."end" = 'h', -1, 1), try_cast(keeps.count AS INTEGER)
    )) AS best
    FROM read
)
SELECT run, session, seq, actor, sides, unnest(faces) AS face, unnest([
    CASE
        WHEN '!' IN reading AND (best IS NOT NULL OR false IN standing) THEN NULL
        ELSE stands AND (best IS NULL OR place IN best)
    END FOR stands, place IN standing
]) AS kept
FROM chosen;

-- One row for each die whose face is known, in any session.
CREATE VIEW dice AS
SELECT run, session, seq, actor, sides, face, kept, false AS secret
FROM played_dice
UNION ALL
SELECT run, session, seq, actor, sides, face, kept, secret
FROM (
    SELECT run, session, seq, actor, secret, unnest(from_json(
        data -> 'dice', '[{"sides": "INTEGER", "face": "INTEGER", "kept": "BOOLEAN"}]'
    ), recursive := true)
    FROM observations
    WHERE kind = 'record.roll'
)
WHERE face IS NOT NULL;
