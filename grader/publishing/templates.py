"""The text files of a handout and of a bundle. Their tags are `<< >>`, since shells and workflows use braces."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined


@cache
def _environment() -> Environment:
    return Environment(
        "<%",
        "%>",
        "<<",
        ">>",
        "<#",
        "#>",
        loader=PackageLoader("grader.publishing", "files"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )


def rendered(name: str, **values: object) -> bytes:
    return _environment().get_template(name).render(values).encode()
