"""Pages with work, definitions and remarks around their result, each under a question of its own."""

from pathlib import Path

import pytest
import yaml

from tests.one_part import judge

PROBLEMS = yaml.safe_load(Path(__file__).with_name("worked_pages.yaml").read_text("utf-8"))
SECRETS = ("key", "milestones", "example", "conditions")
VERDICTS = {"review": "person", "unreadable": "person"}


def inline(fields):
    return yaml.safe_dump(fields, default_flow_style=True, width=10_000, sort_keys=False).strip()[1:-1]


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_page_gets_the_verdict_that_it_is_listed_under(tmp_path, name):
    problem = PROBLEMS[name]
    secret = inline({field: problem[field] for field in SECRETS if field in problem})
    symbols = inline(problem.get("symbols", {}))
    result = judge(tmp_path, inline(problem["part"]), secret, symbols=symbols, statement=problem["question"])
    due = {page: verdict for verdict in ("correct", "wrong", "person") for page in problem.get(verdict, ())}
    found = {page: result(page) for page in due}
    misjudged = {page: each for page, each in found.items() if VERDICTS.get(each.verdict, each.verdict) != due[page]}
    assert due and not misjudged, "\n".join(
        f"{page}: {each.verdict}. {each.message}" for page, each in misjudged.items()
    )
