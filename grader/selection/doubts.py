"""Why a person must say whether a value that was found is claimed as the answer at all."""

import itertools

from grader.expr.errors import Unreadable
from grader.expr.symbols import SCALAR, Table
from grader.extraction.asked import topics_of
from grader.extraction.foreign import OTHER_SCRIPT
from grader.extraction.form import Form
from grader.extraction.quantities import quantity_of
from grader.extraction.statements import Document, Statement
from grader.extraction.wording import FORMULA
from grader.language.lexicon import words
from grader.lexing.lexemes import joined_text
from grader.selection.assertions import clause_before, doubtful_word, is_asked_bound, not_plain, taken_back
from grader.selection.changes import changed_name
from grader.selection.conventions import convention_of_value
from grader.selection.counterparts import is_of_counterpart
from grader.selection.faults import SelectionFault
from grader.selection.labels import Fit, Label
from grader.selection.page import Finding
from grader.selection.qualifying import further_arithmetic, other_scope
from grader.selection.subjects import is_of_something_else, relevance, subject_of

_MOST_DEFINITIONS = 30


def doubt_of(finding: Finding, document: Document, table: Table, form: Form) -> Unreadable | None:
    if finding.is_misnamed or _follows_likelier_answer(finding, document, form):
        return Unreadable(SelectionFault.MISNAMED)
    if _is_drawn_from_answer(finding, document, form) or _is_a_place(finding, form):
        return Unreadable(SelectionFault.MISNAMED)
    is_named = finding.labels.get(finding.statements[0], Label(Fit.UNKNOWN)).fit > Fit.UNKNOWN
    if not (is_named or finding.statements[1:]) and is_of_counterpart(finding.statements[0], document, form.asked):
        return Unreadable(SelectionFault.MISNAMED)
    if name := changed_name(finding.statements[-1], document, table):
        return Unreadable(SelectionFault.CHANGED_BY_LINE, name=name)
    if not form.numeric and _is_cut_at_colon(finding.statements[-1], document):
        return Unreadable(SelectionFault.COLON_AS_SIGN)
    if (form.numeric or form.entry_count != 1) and _may_be_bullet(finding.statements[-1], document.text):
        return Unreadable(SelectionFault.BULLET_OR_MINUS)
    if _is_in_table(finding.statements[-1], document) and form.shape == SCALAR:
        return Unreadable(SelectionFault.IN_TABLE)
    if not finding.statements[-1].has_relation and OTHER_SCRIPT.search(document.text):
        return Unreadable(SelectionFault.WORDS_NOT_PLAIN)
    if name := _defined_by_cases(document, finding.statements[-1]):
        return Unreadable(SelectionFault.DEFINED_BY_CASES, name=name)
    last = finding.statements[-1]
    if not last.parts and (word := further_arithmetic(last, document) or other_scope(last, document, form)):
        return Unreadable(SelectionFault.NOT_PLAIN, word=word)
    if not document.has_words:
        return None
    if word := convention_of_value(finding.statements[-1], document.text):
        return Unreadable(SelectionFault.NOT_PLAIN, word=word)
    is_count = words.how.among(form.asked.words) and finding.statements[-1].next_word in form.asked.words
    claimed = [each for each in finding.statements[:-1] if not (is_count and _is_subject(each))]
    # A formula that only competes with the conclusion must agree with it, whatever is said of it.
    claimed = [each for each in claimed if form.numeric or not finding.final or each.span >= finding.final.span]
    for statement in (each for found in [*claimed, finding.statements[-1]] for each in found.parts or [found]):
        sentence, is_equation = document.sentence(statement), statement.has_relation
        word = doubtful_word(sentence, form.asked, is_equation=is_equation, is_number=form.numeric)
        is_expected = word and (
            (word in words.hedge and any(each.is_alternative for each in finding.statements[1:]))
            or (word == words.hedge.plainest and finding.is_solved)
            or (form.is_threshold and word in words.beyond)
            or (form.numeric and is_asked_bound(word, form.asked))
        )
        if word and not is_expected:
            return not_plain(word, document.text)
    if word := _supposing_word(finding.statements[-1], document):
        return not_plain(word, document.text)
    if len(finding.statements) == 1 and (
        (not is_named and is_of_something_else(finding.statements[0], document, form.asked))
        or _is_for_another_name(finding.statements[0], document, form)
        or _is_for_another_setting(finding.statements[0], document, form)
    ):
        return Unreadable(SelectionFault.MISNAMED)
    word = taken_back(document.wording.after(finding.statements[-1].span), form.asked)
    return not_plain(word, document.text) if word else None


def _is_subject(statement: Statement) -> bool:
    """As the name in "so $A_{ij}$ is read 3 times" is."""
    return statement.is_name and statement.next_word in words.copula


def _follows_likelier_answer(finding: Finding, document: Document, form: Form) -> bool:
    """Whether "the probability" is asked for, and an earlier `P(…)` was passed over only for being a sibling's name."""
    final = finding.statements[-1]
    if not form.numeric or form.asked.quantities or document.is_boxed(final.lexemes):
        return False
    passed_over = (each for each, label in finding.labels.items() if label.fit is Fit.OTHER and each.span < final.span)
    statistics = [quantity_of(each.chain.members[0]).statistic for each in passed_over]
    return not form.asked.focus.isdisjoint(topics_of(statistics)) and relevance(final, document, form.asked) < 2


def _is_drawn_from_answer(finding: Finding, document: Document, form: Form) -> bool:
    """In "r = 4, so the period is 0.25" either may be meant, unless the question asks for the period."""
    final, asked = finding.statements[-1], form.asked
    if not (form.numeric and asked.focus) or final.has_relation or document.is_boxed(final.lexemes):
        return False
    if relevance(final, document, asked) > 1 or subject_of(final, document) <= asked.topics:
        return False
    earlier = [each for each in finding.labels if each.span < final.span][-1:]
    return any(
        each.label
        and finding.labels[final].fit is Fit.UNKNOWN
        and (finding.labels[each].fit is Fit.UNKNOWN or not asked.quantities)
        and not (each.is_aside or each in finding.statements)
        and not asked.numerals.issuperset(lexeme.text for lexeme in each.chain.members[-1])
        for each in earlier
        if final in finding.labels
    )


def _is_cut_at_colon(statement: Statement, document: Document) -> bool:
    """As both halves of the product `A : B` are. After a heading, a colon has a space on its right only."""
    for one, other in itertools.pairwise(document.statements):
        between = document.text[one.span.end : other.span.start]
        is_sign = between in (":", " : ") or (between.strip() == ":" and one.lexemes[-1].maths)
        if is_sign and statement in (one, other) and not other.has_relation:
            return True
    return False


def _supposing_word(statement: Statement, document: Document) -> str | None:
    """In "If x is 4, the loss is large" the value stands in the condition, and not in the claim."""
    sentence = document.sentence(statement)
    clause = clause_before(sentence)
    is_condition = len(clause) == 3 and clause[0] in words.conditional and clause[1] == FORMULA
    return clause[0] if is_condition and not statement.has_relation and sentence.after[:1] == (",",) else None


def _is_for_another_name(statement: Statement, document: Document, form: Form) -> bool:
    """As "For y: 4" is, where the question names what it asks for and never mentions y."""
    earlier = [each for each in document.statements if each.span < statement.span][-1:]
    if not (earlier and form.asked.quantities and earlier[0].is_name) or statement.has_relation:
        return False
    is_heading = earlier[0].previous_word in words.for_range and statement.before == (":",)
    return is_heading and document.text[slice(*earlier[0].span)] not in "".join(form.asked.text.split("$")[1::2])


def _is_for_another_setting(statement: Statement, document: Document, form: Form) -> bool:
    """As "For k = 3: 4" is, where the question is about k = 2."""
    page = sorted([*document.statements, *document.definitions.statements], key=lambda each: each.span)
    count = document.sentence(statement).before.count(FORMULA)
    for each in [each for each in page if each.span < statement.span][-count:] if count else ():
        setting = quantity_of(each.lexemes).text
        name, _, value = setting.partition("=")
        if each.previous_word in words.opens_condition and value and setting not in form.asked.conditions:
            return any(other.startswith(f"{name}=") for other in form.asked.conditions)
    return False


def _is_in_table(statement: Statement, document: Document) -> bool:
    """Which cell answers the question is said by its row and its column, which are not read."""
    line = document.text[document.text.rfind("\n", 0, statement.span.start) + 1 :].partition("\n")[0].strip()
    return line.startswith("|") and line.endswith("|") and "---" in document.text


def _is_a_place(finding: Finding, form: Form) -> bool:
    """As the 5 of "the maximum is 7 at x = 5" is, where the question does not ask where."""
    last = finding.statements[-1]
    is_named = finding.labels.get(last, Label(Fit.UNKNOWN)).fit > Fit.UNKNOWN
    may_be_asked = not form.asked.text or words.asks_for_place.among(form.asked.words)
    lead, word = [",", ",", *last.before][-2:]
    is_place = word in words.locates and (lead == "," or lead in words.copula)
    return bool(last.label) and is_place and not (is_named or may_be_asked)


def _may_be_bullet(statement: Statement, text: str) -> bool:
    first, *rest = statement.lexemes
    starts_line = not text[: first.start].rpartition("\n")[2].strip()
    return text[first.start] == "-" and starts_line and not first.maths and bool(rest) and text[first.end].isspace()


def _defined_by_cases(document: Document, user: Statement) -> str | None:
    """Return a name that the answer defines twice, with a condition. Only its last definition would be used."""
    definitions = document.definitions.statements
    for earlier, later in itertools.combinations(definitions[-_MOST_DEFINITIONS:], 2):
        is_used = any(each.text == later.lexemes[0].text for each in user.chain.members[-1])
        if is_used and _is_diagonal_beside(earlier, later):
            return later.lexemes[0].text
        is_repeated = joined_text(earlier.lexemes) == joined_text(later.lexemes)
        if is_used and earlier.label and earlier.label == later.label and not is_repeated:
            said = (word for each in (earlier, later) for word in (*document.sentence(each).before, *each.after[:1]))
            if words.case_word.among(said):
                return "".join(earlier.label)
    return None


def _is_diagonal_beside(one: Statement, other: Statement) -> bool:
    """As `A_{ii} = …` is beside `A_{ij} = …`."""
    ours, theirs = (quantity_of(each.chain.members[0]).name for each in (one, other))
    if not (ours and theirs) or ours.base != theirs.base or not len(ours.subscript) == len(theirs.subscript) == 2:
        return False
    return len(set(ours.subscript)) != len(set(theirs.subscript))
