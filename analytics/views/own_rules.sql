-- Whether a rule's id is that of a scenario's own rule, trait or status.
CREATE MACRO is_own_rule(rule) AS split_part(rule, '.', 1) IN ('rule', 'trait', 'status');

-- Whether a command only answers an offer, and so is no action of anyone's turn.
CREATE MACRO is_answer(kind, rule) AS kind = 'command' AND rule = 'core.offer';

-- The ability or rule behind a blow. A game's own rules name the ability in the first term.
CREATE MACRO cause_of(rule, data) AS CASE
    WHEN is_own_rule(rule) THEN rule
    WHEN starts_with(rule, 'ability.') THEN rule[9:]
    ELSE data ->> '$.terms[0][0]'
END;

-- Whether an event is a roll that failed, under one of those `rules`.
CREATE MACRO is_failure_of(kind, rule, data, rules) AS
if(kind = 'attempt' AND list_contains(rules::VARCHAR[], rule), (data ->> 'success') = 'false', false);

-- One row each time that a rule, trait or status of `actor`'s goes off.
CREATE VIEW triggers AS
SELECT run, session, seq, round, turn, actor, target, rule, data ->> 'trigger' AS trigger
FROM events
WHERE kind = 'trigger';

-- One row for each question. `choice` is the option that was taken, and `rule` is where it is from.
CREATE VIEW offers AS
WITH lines AS (
    -- An offer's line holds the whole stack, which the window below must not keep in memory.
    SELECT run, session, seq, round, turn, kind, actor, unnest(from_json(data, '{"asks": "VARCHAR",
        "trigger": "VARCHAR", "options": ["VARCHAR"], "rules": ["VARCHAR"], "choice": "VARCHAR"}'))
    FROM events
    WHERE kind IN ('offer', 'answer')
)
SELECT run, session, seq, round, turn, actor, asks, trigger, options, rules, answered, choice,
    rules[list_position(options, choice)] AS rule
FROM (
    -- Options that a live table hides are listed as none.
    SELECT * REPLACE (coalesce(options, []) AS options, coalesce(rules, []) AS rules,
            lead(choice) OVER in_order AS choice),
        coalesce(lead(kind) OVER in_order = 'answer', false) AS answered
    FROM lines
    WINDOW in_order AS (PARTITION BY run, session ORDER BY seq)
)
WHERE kind = 'offer';

-- One row for each blow that hurts. It is `by_rule` unless a command asked for that very blow.
CREATE VIEW blows AS
WITH marked AS (
    SELECT run, session, seq, round, turn, kind, actor, target, amount, rule, data,
        -- The ability that a rule has used for them, if it has since their last command.
        last_value(CASE
            WHEN kind = 'command' THEN ''
            WHEN kind = 'invoke' AND (data ->> 'by_rule') = 'true' THEN data ->> 'ability'
        END IGNORE NULLS) OVER (PARTITION BY run, session, actor ORDER BY seq) AS invoked,
        coalesce(lead(kind) OVER in_order = 'fall' AND lead(target) OVER in_order = target
            AND lead(actor) OVER in_order IS NOT DISTINCT FROM actor, false) AS knocks_out
    FROM events
    WHERE kind IN ('command', 'invoke', 'damage', 'fall') AND NOT is_answer(kind, rule)
    WINDOW in_order AS (PARTITION BY run, session ORDER BY seq)
)
SELECT run, session, seq, round, turn, actor, target,
    amount + coalesce((data ->> 'absorbed')::BIGINT, 0) AS damage, cause_of(rule, data) AS cause,
    is_own_rule(rule) OR rule = 'core.lingering' OR coalesce(invoked = cause, false) AS by_rule,
    knocks_out OR (amount > 0 AND '"hp":0,' IN data::VARCHAR) AS knocks_out
FROM marked
WHERE kind = 'damage';
