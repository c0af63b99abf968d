import ast
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "grader"
ORDER = [
    *("limits", "report", "notation", "algebra", "course", "submissions", "sandbox", "kernels", "checks", "comparing"),
    *("grading", "reports", "classes", "selfcheck", "platforms", "publishing", "review", "authoring", "doctor", "cli"),
]


def test_imports_never_point_back():
    for file in PACKAGE.rglob("*.py"):
        own = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if own.startswith("__") or "files" in file.parent.parts[-2:]:
            continue
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("grader."):
                assert ORDER.index(node.module.split(".")[1]) <= ORDER.index(own), (file, node.module)
