"""How much input the grader takes. An assignment changes these under `limits:`."""

from dataclasses import dataclass

MB = 1_000_000


@dataclass(frozen=True)
class Limits:
    answer_characters: int = 20_000
    nesting: int = 100
    number_digits: int = 10_000
    sum_terms: int = 100_000
    file_bytes: int = 50 * MB
    archive_bytes: int = 200 * MB
    archive_entries: int = 2_000
    output_bytes: int = 64_000
    results_bytes: int = 1 * MB
