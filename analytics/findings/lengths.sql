SELECT median(rounds) AS median,
    arg_max({session: session, rounds: rounds, winner: winner}, (rounds, events, -index)) AS longest,
    arg_min({session: session, rounds: rounds, winner: winner}, (rounds, events, index)) AS shortest
FROM sessions
WHERE run = $run
