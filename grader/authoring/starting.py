"""The files of a new course."""

from grader.authoring.schemas import schemas
from grader.course.files import packed
from grader.course.loading import builtin_course
from grader.course.settings import AssignmentError
from grader.publishing.engine import wheel
from grader.publishing.requirements import requirements


def new_course() -> dict[str, bytes]:
    template = builtin_course() / "template"
    if not template.is_dir():
        raise AssignmentError("This copy of the grader came with a handout or a course, and has no template.")
    # Hidden files are left out of packages, so the template spells them `dot.`.
    files = {name.replace("dot.", "."): content for name, content in packed(template, template).items()}
    files |= {f"schemas/{name}": text.encode() for name, text in schemas().items()}
    name, engine = wheel({})
    return files | {f"engine/{name}": engine, "requirements.txt": requirements(f"./engine/{name}", kernels=True)}
