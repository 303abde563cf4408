"""Takes a session back to one command, and makes two lines from there: one changed, one not.

| Module | Job |
|---|---|
| `logged_inputs` | A stored session as a row of inputs, and who gave each |
| `lines` | The two lines, and how each ends |
| `following` | Gives both lines the record's own commands, for as long as they fit |
| `offers` | Which offer an answer is for, where the lines have different ones |
| `commands`, `options`, `violations` | One kind of change each |
"""
