"""The English and Chinese around a formula, as far as it decides what the answer is."""

import re
from collections.abc import Sequence


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


LEADS_IN = word_set(
    ": ⇒ is are be was equals equal get gets gives give yields obtain obtains have has becomes receives earns "
    "takes stays remains "
    "so thus hence therefore then answer about approximately approx roughly around as by namely i.e. i.e it's that's"
)
DEFINES = word_set("where with let define defining denote denoting here writing write put set")
SETS_ASIDE = DEFINES | word_set("since because if when for using use recall setting assuming note given substituting")
HEDGES = word_set("or maybe perhaps possibly either alternatively actually vs versus")
CHECKS = word_set("check checking verify verification particular e.g. example 验证 检验")
EXCEPTS = word_set("except unless excluding")
CONDITIONS = word_set("if when otherwise else")
PREPOSITIONS = word_set("of in on for with from per over than under by as to at across between among and")
NUMBERED_THINGS = word_set("player token class layer head sample row column entry state arm leaf feature label")
TIMES = re.compile(r"m?s|ns|us|min|(?:milli|micro|nano)?sec(?:ond)?s?|minutes?|hours?|days?|[毫微纳]?秒|分钟|小时|天")
UNITS = re.compile(r"(?i:[kmgt]i?b|(?:kilo|mega|giga|tera|kibi|mebi|gibi)?(?:byte|bit)s?|nats?)|B|.*字节")

# Beside a formula these change its value, so they cannot be passed over.
_CHANGES_WHAT_FOLLOWS = word_set(
    "not isn't never minus negative negated negation opposite twice double half triple inverse reciprocal square "
    "root log logarithm exponential transpose than least most below above under over times plus between except "
    "proportional sum mean average absolute"
)
_FUNCTIONS_OF = word_set("complement sigmoid softmax derivative gradient integral norm trace determinant")
_CHANGES_WHAT_PRECEDES = word_set(
    "plus minus squared cubed divided multiplied over transposed inverted negated halved doubled factorial summed "
    "averaged hundred thousand thousands million millions billion percent wrong incorrect false isn't degrees "
    "inverse transpose absolute"
)
_GAP = r"(?:[\s$`*},，(（]|\\[()\]]|\\text|\\q?quad|{)*"
_RETRACTION = re.compile(
    rf"\b(wait|oops|sorry|scratch that|correction)\b[,:!—]|(不对|更正)[，,：:]"
    rf"|^{_GAP}((?:with|but with) (?:the |an? )?(?:opposite|flipped|negative|minus) sign)"
    rf"|^{_GAP}(?:for|if|when)\b(?! +(?:all|each|every|any)\b)[^.]*?\b(otherwise|others?|else)\b"
    rf"|^{_GAP}(?:\w+ )?(each for|for [\w ]{{1,20}},? and the same)\b"
    r"|\bis (its (?:negative|negation|complement|opposite))\b",
    re.IGNORECASE,
)
_FRACTION_IN_WORDS = re.compile(r"\b((?:half|third|quarter|(?:four|fif|six|seven|eigh|nin|ten)th)s?)\b|(.分之.)")
_PER = re.compile(rf"{_GAP}(?:[A-Za-z]+ *)??(?:(?:\bper\b|/|\bfor each\b|\bfor every\b) *([a-z]+)|\beach\b)")
_EACH = re.compile(r"\b(?:each|every|per) (?:new |added |single )?([a-z]+)|(?:每个?|(?=各$))([层头各])")
_THINGS = re.compile(rf"{_GAP}(?:(?:floats|elements|values|numbers|entries|parameters)\b|个(?:元素|数|参数))")
_COMPLETION = re.compile(
    rf"^{_GAP}(?:then )?(?:clipp|clamp|mask|project|restrict)ed\b"
    r"|\bsums? [a-z ]{0,20}(?:over|from)\b|\bbytes? each\b",
    re.IGNORECASE,
)
_CHINESE_CUES = (
    (re.compile("(不是|不需要|无需|不等于|并非|负|大于|小于|至少|至多|一半|两倍)$"), "not"),
    (re.compile("^(万|千|百|亿|的(平方|倒数|相反数|一半|转置))"), "plus"),
    (re.compile("^(再|然后)?(加上|减去|除以|乘以|[取求](平均|负|反))"), "plus"),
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
    | word_set(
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
    return word.lower() in ("step", "line", "equation", "eq", "part", "method", "problem", "question") or word.endswith(
        ("第", "步骤")
    )


def is_changing_remark(remark: Sequence[str]) -> bool:
    """As `(in millions)` and `(transposed)` are."""
    return len(remark) == 1 + (remark[0] == "in") and remark[-1] in _CHANGES_WHAT_PRECEDES


def retraction(tail: str, *, is_count: bool) -> str | None:
    """Words after a value that take it back or confine it. After a count, a share in words may be the answer."""
    found = _RETRACTION.search(tail) or (_FRACTION_IN_WORDS.search(tail) if is_count else None)
    return next(filter(None, found.groups())) if found else None


def counted_for(lead: str, tail: str) -> list[str]:
    """What the words around a value count it for: `layer`, for "each layer needs" and "per layer"."""
    if found := _PER.match(tail):
        return [found[1] or "each"]
    clause = re.split(r"[.,;:，。；：\n]", lead)[-1].lower()
    return [english or chinese for english, chinese in _EACH.findall(clause)]


def counts_things(tail: str) -> bool:
    """Whether a value is a number of elements, and so in no unit."""
    return bool(_THINGS.match(tail))


def goes_on(tail: str) -> bool:
    return bool(_COMPLETION.search(tail))


def aim(before: Sequence[str]) -> str | None:
    """`min` or `max`, if a verb for one stands just before a formula."""
    verbs = [word for word in before[-2:] if word != ":"][-1:]
    return next((word[:3] for word in verbs if re.fullmatch("m(in|ax)imi[sz]e", word)), None)


def changing_word(before: Sequence[str], after: Sequence[str]) -> str | None:
    """A word next to a formula that would give it another value."""
    if before[-1:] == ["of"] and _FUNCTIONS_OF.intersection(before[-2:]):
        return before[-2]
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
        if not position and (UNITS.fullmatch(word) or after[:2] in (["less", "than"], ["more", "than"])):
            return word
        if word == "times" and after[position + 1 : position + 2] in (["the"], ["a"]):
            return word
    return None
