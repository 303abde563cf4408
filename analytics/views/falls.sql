-- Who is credited with a blow or a fall. Nobody is, if a data rule has them hurt themselves,
-- since that stands for a cost or for the other side's answer.
CREATE MACRO dealer_of(actor, target, rule) AS
if(actor = target AND (is_own_rule(rule) OR starts_with(rule, 'ability.')), NULL, actor);

-- One row each time that someone falls: damage takes their last HP, or they go down some other
-- way. A game may leave them on their feet at 0 HP, and the `fall` that follows is the same fall.
CREATE VIEW falls AS
WITH marked AS (
    SELECT run, session, seq, round, turn, kind, actor, target, rule,
        last_value(if(kind = 'fall', NULL, kind = 'damage') IGNORE NULLS) OVER (
            PARTITION BY run, session, if(kind = 'rest', actor, target) ORDER BY seq
        ) AS has_dropped
    FROM events
    WHERE kind IN ('fall', 'damage', 'revive', 'rest', 'join', 'enter', 'recover', 'change', 'ruling')
        AND CASE
            WHEN kind = 'damage' THEN amount > 0 AND '"hp":0,' IN data::VARCHAR
            WHEN kind = 'enter' THEN '"fresh":true' IN data::VARCHAR
            WHEN kind = 'recover' THEN amount > 0 AND '"resource":"hp"' IN data::VARCHAR
            WHEN kind IN ('change', 'ruling')
                THEN '"field":"hp"' IN data::VARCHAR AND NOT regexp_matches(data::VARCHAR, '"value":0[,}]')
            ELSE true
        END
)
SELECT run, session, seq, round, turn, dealer_of(actor, target, rule) AS actor, target
FROM marked
WHERE kind = 'damage' OR (kind = 'fall' AND has_dropped IS NOT true);
