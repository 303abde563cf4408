SELECT name, team FROM characters WHERE run = $run ORDER BY team, name;
