"""A part's result as lines of plain text."""

from grader.report import NOT_CHECKED, PartReport


def reading_lines(part: PartReport) -> list[str]:
    result = part.result
    reading = result.read_as.split("\n") if result.read_as else []
    lines = [f"{'' if number else 'Read as:':9}{line}" for number, line in enumerate(reading)]
    lines += [f"Set aside: {' '.join(' … '.join(result.ignored).split())[:300]}"] * bool(result.ignored)
    return lines + (result.message.split("\n") if result.message != NOT_CHECKED else [])
