-- A session's place in its run. As a filter it skips other sessions' events without reading them.
CREATE MACRO session_index(session) AS try_cast(split_part(session, '-', 2) AS INTEGER);
