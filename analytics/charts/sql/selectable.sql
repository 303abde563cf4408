-- Follows luck_scores.sql. What a Selection chooses from: whole sessions, their fights or their
-- events, with a column for each of its fields. DuckDB works out only the columns that are used.
, played AS NOT MATERIALIZED (
    SELECT session, index, winner, finished, rounds, events,
        if(winner IS NOT NULL, 'won', if(finished, 'draw', 'open')) AS result
    FROM sessions
    WHERE run = $run AND ($sessions IS NULL OR session IN $sessions::VARCHAR[])
), whole AS (
    SELECT *, NULL::INTEGER AS seq, NULL::BIGINT AS amount FROM played
), fought AS (
    -- A fight goes by the number of its stage, and opens at its start.
    SELECT played.*, seq, fights.rounds AS amount, ($fight_stages::INTEGER[])[fight] AS fight,
        if(fights.winner IS NULL, 'drawn', if(fights.winner = $party, 'won', 'lost')) AS outcome
    FROM fights JOIN played USING (session)
    WHERE run = $run
), offered AS (
    -- Each rule that a reaction was offered from. `amount` is 1 if that one was taken.
    SELECT played.*, seq, 'offer' AS kind, actor, each.rule,
        ($teams::VARCHAR[])[list_position($names::VARCHAR[], actor)] AS actor_team,
        (offers.rule IS NOT DISTINCT FROM each.rule)::INTEGER AS amount
    FROM offers JOIN played USING (session), unnest(list_distinct(rules)) AS each(rule)
    WHERE run = $run AND asks = 'reaction'
), charted AS NOT MATERIALIZED (
    -- As the charts count them: a failed roll to heal is a try that gains nothing.
    SELECT * EXCLUDE (is_failed_remedy) REPLACE (if(is_failed_remedy, 'recover', kind) AS kind,
        if(is_failed_remedy, 0, amount) AS amount,
        if(is_failed_remedy, '{"resource": "hp", "wasted": 0}'::JSON, data) AS data,
        if(kind = 'damage', dealer_of(actor, target, rule), actor) AS actor)
    FROM (
        SELECT *, is_failure_of(kind, rule, data, $remedies) AS is_failed_remedy
        FROM events
        WHERE run = $run
    )
), happened AS (
    SELECT played.*, seq, kind, actor, target, action, amount, rule,
        -- A character counts for the team on their sheet.
        ($teams::VARCHAR[])[list_position($names::VARCHAR[], actor)] AS actor_team,
        ($teams::VARCHAR[])[list_position($names::VARCHAR[], target)] AS target_team,
        actor_team IS NOT NULL AS has_actor,
        coalesce(($casters::VARCHAR[])[list_position($names::VARCHAR[], actor)], actor) AS caster,
        CASE
            WHEN kind = 'damage' THEN cause_of(rule, data)
            WHEN action = 'use' THEN data ->> '/using/0'
            WHEN kind = 'status' THEN data ->> 'status'
            WHEN kind = 'rest' THEN data ->> 'length'
            WHEN kind = 'reward' THEN data ->> 'currency'
            WHEN kind IN ('item', 'improve') THEN data ->> 'name'
        END AS what,
        if(kind = 'damage', coalesce(
            ($damage_types::VARCHAR[])[list_position($causes::VARCHAR[], cause_of(rule, data))],
            $untyped), NULL) AS damage_type,
        -- The part of a kind that a chart counts.
        CASE
            WHEN kind = 'damage' THEN if(cause_of(rule, data) IS NULL, 'hidden',
                if(rule = 'core.lingering', 'lasting', 'blow'))
            WHEN kind = 'command' AND actor IS NOT NULL AND action <> 'end'
                AND NOT is_answer(kind, rule) THEN 'choice'
            WHEN kind = 'side' THEN if((data ->> 'team') <> (data ->> 'home'), 'conversion', NULL)
            WHEN kind = 'roll' THEN if(list_contains($pools::VARCHAR[], concat_ws(' ', rule,
                data ->> 'purpose', data ->> 'reading', data ->> 'sides',
                list_sum((data ->> '$.pool[*][1]')::BIGINT[]))), 'test', NULL)
            WHEN kind IN ('reward', 'item') THEN 'earning'
            WHEN kind = 'improve' AND rule <> 'core.ruling' THEN 'purchase'
        END AS sort,
        if(kind IN ('recover', 'pay'), data ->> 'resource', NULL) AS resource,
        if(kind = 'damage', try_cast(data ->> 'absorbed' AS BIGINT), NULL) AS absorbed,
        if(kind = 'damage', amount + coalesce(try_cast(data ->> 'absorbed' AS BIGINT), 0), NULL)
            AS damage,
        if(kind IN ('recover', 'rest'), (data ->> 'wasted')::BIGINT, NULL) AS wasted,
        if(kind = 'rest', (data ->> 'energy_gained')::BIGINT, NULL) AS energy_gained,
        if(kind = 'rest', (data ->> 'energy_wasted')::BIGINT, NULL) AS energy_wasted,
        if(kind = 'rest', has_energy(actor, data, $with_energy), NULL) AS has_energy,
        CASE WHEN kind = 'stage' THEN if(
            is_reached((data ->> 'number')::INTEGER, data ->> 'what', winner, $stages, $party),
            (data ->> 'number')::INTEGER, NULL)
        END AS stage,
        if(kind = 'stage', data ->> '$.party[*].name', NULL) AS members,
        if(kind = 'stage', [member.name FOR member IN from_json(data -> 'party',
            '[{"name": "VARCHAR", "max_energy": "BIGINT"}]') IF member.max_energy > 0], NULL)
            AS members_with_energy
    FROM charted JOIN played USING (session)
    WHERE run = $run AND ($sessions IS NULL OR session IN $sessions::VARCHAR[])
)
