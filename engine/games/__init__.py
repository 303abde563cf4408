"""The bundled games, each with its rules, state, story, advice and scenarios in its folder."""
