-- What the GM sets by a ruling is not bought.
WITH lines AS (
    SELECT kind, coalesce(actor, target) AS name, amount, data, count(*) AS times
    FROM events
    WHERE run = $run AND session_index(session) < $sample
        AND kind IN ('rest', 'reward', 'item', 'improve') AND rule <> 'core.ruling'
    GROUP BY ALL
)
SELECT kind, name,
    coalesce(data ->> 'length', data ->> 'currency', data ->> 'name') AS what,
    sum(times)::BIGINT AS times, sum(times * coalesce(amount, 1))::BIGINT AS amount,
    sum(times * (data ->> 'wasted')::BIGINT)::BIGINT AS wasted,
    sum(times * (data ->> 'energy_gained')::BIGINT)::BIGINT AS energy_gained,
    sum(times * (data ->> 'energy_wasted')::BIGINT)::BIGINT AS energy_wasted,
    sum(if(kind = 'rest' AND has_energy(name, data, $with_energy), times, 0))::BIGINT AS times_with_energy
FROM lines
GROUP BY ALL
ORDER BY ALL;
