"""Rules as data: the language, its compiler, and the stack on which it is resolved."""
