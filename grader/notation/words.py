"""The English and Chinese around a formula, as far as it decides what the answer is."""

import re
from collections.abc import Sequence


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LEADS_IN = _words(
    ": ⇒ is are be was equals equal get gets gives give yields obtain obtains have has becomes receives earns "
    "takes stays remains "
    "so thus hence therefore then answer about approximately approx roughly around as by namely i.e. i.e it's that's"
)
DEFINES = _words("where with let define defining denote denoting here writing write put set")
SETS_ASIDE = DEFINES | _words("since because if when for using use recall setting assuming note given substituting")
HEDGES = _words("or maybe perhaps possibly either alternatively actually vs versus")
EXCEPTS = _words("except unless excluding")
CONDITIONS = _words("if when otherwise else")
UNITS = re.compile(r"(?i:[kmgt]i?b|(?:kilo|mega|giga|tera|kibi|mebi|gibi)?(?:byte|bit)s?|nats?)|B|.*字节")

# Beside a formula these change its value, so they cannot be passed over.
_CHANGES_WHAT_FOLLOWS = _words(
    "not isn't never minus negative negated negation opposite twice double half triple inverse reciprocal square "
    "root log logarithm exponential transpose than least most below above under over times plus between except "
    "proportional sum mean average absolute"
)
_CHANGES_WHAT_PRECEDES = _words(
    "plus minus squared cubed divided multiplied over transposed inverted negated halved doubled factorial summed "
    "averaged hundred thousand thousands million millions billion percent wrong incorrect false isn't degrees"
)
_CHINESE_CUES = (
    (re.compile("(不是|不等于|并非|负|大于|小于|至少|至多|一半|两倍)$"), "not"),
    (re.compile("^(万|千|百|亿|加上|减去|除以|乘以|的(平方|倒数|相反数|一半|转置))"), "plus"),
    (re.compile("^或|或者?是?$|也许|可能"), "or"),
    (re.compile("^(和|与|及|且)$"), "and"),
    (re.compile("(其中|令|设|记)$"), "where"),
    (re.compile("(因为|由于|由|利用|根据)$"), "since"),
    (re.compile("(当|若|如果)$"), "if"),
    (re.compile("否则|其他|其它"), "otherwise"),
    (re.compile("(是|为|得|得到|等于|即|所以|因此|故|有|约|则|答案?)$"), "is"),
)
COMMON = (
    LEADS_IN
    | SETS_ASIDE
    | HEDGES
    | CONDITIONS
    | _CHANGES_WHAT_PRECEDES
    | _words(
        "the an and of to in on at it we no not my our its this that which all any each per from up do can but "
        "will new also both into one two only just than times bytes find need take next now term terms step "
        "subject such case cases i'm arg"
    )
)


def cue(word: str) -> str:
    """A word in lower case or, for Chinese, the English word that plays the same part."""
    if word.isascii():
        return word.lower()
    return next((english for pattern, english in _CHINESE_CUES if pattern.search(word)), word)


def is_numbered(word: str) -> bool:
    """Whether a number after this word only counts something, as in "Step 2"."""
    return word.lower() in ("step", "line", "equation", "eq", "part", "method") or word.endswith(("第", "步骤"))


def changing_word(before: Sequence[str], after: Sequence[str]) -> str | None:
    """A word next to a formula that would give it another value."""
    for position, word in enumerate(reversed(before[-4:])):
        if word in LEADS_IN - {"about", "approximately", "equal", "by", "as"} or word in ",.;":
            if word in ("is", "be", "equals") and "not" in before[-position - 3 :]:
                return "not"
            break
        if word in _CHANGES_WHAT_FOLLOWS:
            return word
    for position, word in enumerate(after[:3]):
        if word in ".;:" or word in SETS_ASIDE | {"so", "and", "which", "the", "up", "after"}:
            break
        if word == "over" and any(each.startswith(("minimi", "maximi")) for each in before):
            break
        if word in _CHANGES_WHAT_PRECEDES or (word == "not" and "is" in after[:position]):
            return word
        if UNITS.fullmatch(word) or (word == "times" and after[position + 1 : position + 2] in (["the"], ["a"])):
            return word
    return None
