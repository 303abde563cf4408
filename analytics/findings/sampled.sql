SELECT count(*) AS sessions FROM sessions WHERE run = $run AND index < $sample
