"""From an answer to a result: one module for each kind of part."""
