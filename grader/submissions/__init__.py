"""Finding students' answers in the files that they hand in. Nothing here is ever executed."""
