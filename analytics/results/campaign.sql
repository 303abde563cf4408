-- name: stages
-- The party as a whole as each stage begins. The "end" that follows a lost fight is left out.
WITH members AS (
    SELECT *, stage >= coalesce(($joins::INTEGER[])[list_position($late::VARCHAR[], name)], 0) AS here
    FROM party_vitals JOIN sessions USING (run, session)
    WHERE run = $run AND is_reached(stage, what, winner, $stages, $party)
)
SELECT stage, any_value(what) AS what, count(DISTINCT session) AS reached,
    sum(hp) FILTER (here) AS hp, sum(max_hp) FILTER (here) AS max_hp,
    sum(energy) FILTER (here) AS energy, sum(max_energy) FILTER (here) AS max_energy
FROM members
GROUP BY stage;

-- name: outcomes
-- What came of each stage, from the events that fall within it.
WITH marked AS (
    SELECT kind, amount, data,
        last_value(if(kind = 'stage', (data ->> 'number')::INTEGER, NULL) IGNORE NULLS)
            OVER (PARTITION BY session ORDER BY seq) AS stage
    FROM events
    WHERE run = $run AND kind IN ('stage', 'fight_end', 'party_rest')
)
SELECT stage,
    count(*) FILTER (kind = 'fight_end' AND (data ->> 'winner') <> $party) AS lost,
    count(*) FILTER (kind = 'fight_end' AND (data ->> 'winner') IS NULL) AS drawn,
    count(amount) FILTER (kind = 'fight_end') AS fights,
    sum(amount) FILTER (kind = 'fight_end') AS rounds,
    count(*) FILTER (kind = 'party_rest' AND (data ->> 'outcome') = 'taken') AS rested
FROM marked
GROUP BY stage;

-- name: rests
-- `energy_rests` are those of the members who have Energy.
WITH lines AS (
    SELECT actor, amount, data, count(*) AS times
    FROM events
    WHERE run = $run AND kind = 'rest'
    GROUP BY ALL
)
SELECT data ->> 'length' AS length, sum(times)::BIGINT AS member_rests,
    sum(times * amount)::BIGINT AS hp_gained,
    sum(times * (data ->> 'wasted')::BIGINT)::BIGINT AS hp_wasted,
    sum(times * (data ->> 'energy_gained')::BIGINT)::BIGINT AS energy_gained,
    sum(times * (data ->> 'energy_wasted')::BIGINT)::BIGINT AS energy_wasted,
    sum(if(has_energy(actor, data, $with_energy), times, 0))::BIGINT AS energy_rests
FROM lines
GROUP BY ALL
ORDER BY length DESC;

-- name: rewards
SELECT if(kind = 'item', 'items', data ->> 'currency') AS currency,
    sum(coalesce(amount, 1))::BIGINT AS amount
FROM events
WHERE run = $run AND kind IN ('reward', 'item')
GROUP BY ALL
ORDER BY currency;

-- name: purchases
-- What the GM sets by a ruling is not bought.
SELECT actor AS name, data ->> 'name' AS bought, count(*) AS times
FROM events
WHERE run = $run AND kind = 'improve' AND rule <> 'core.ruling'
GROUP BY ALL
ORDER BY name, times DESC, bought;

-- name: rhythm
-- A day runs from one Long Rest to the next. Only days with a fight in them count.
WITH marked AS (
    SELECT session, seq, kind, amount, data,
        count(*) FILTER (kind = 'party_rest' AND (data ->> 'length') = 'long'
            AND (data ->> 'outcome') = 'taken') OVER (PARTITION BY session ORDER BY seq) AS day
    FROM events
    WHERE run = $run AND kind IN ('stage', 'fight_start', 'party_rest', 'rest', 'pay')
), days AS (
    SELECT count(*) FILTER (kind = 'fight_start') AS fights,
        count(*) FILTER (kind = 'party_rest' AND (data ->> 'length') = 'short'
            AND (data ->> 'outcome') = 'taken') AS short_rests,
        arg_min(data -> 'party', seq) FILTER (kind = 'stage') AS party,
        coalesce(sum((data ->> 'energy_gained')::BIGINT)
            FILTER (kind = 'rest' AND (data ->> 'length') = 'short'), 0) AS regained,
        coalesce(sum(amount) FILTER (kind = 'pay' AND (data ->> 'resource') = 'energy'
            AND (data ->> 'target') IN $members), 0) AS spent
    FROM marked
    GROUP BY session, day
    HAVING fights > 0
), totals AS (
    SELECT *, list_sum((party ->> '$[*].energy')::BIGINT[]) AS held,
        list_sum((party ->> '$[*].max_energy')::BIGINT[]) AS most
    FROM days
)
SELECT count(*) AS days, sum(fights) AS fights, sum(short_rests) AS short_rests,
    sum(held + regained) AS available, sum(spent) AS spent, sum(most) AS most
FROM totals;
