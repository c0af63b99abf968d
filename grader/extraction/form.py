"""What a part asks for, as far as it changes how an answer is read. It holds nothing of the key but its shape."""

from collections.abc import Sequence

from grader.expr.symbols import Shape, Spelling, Symbol
from grader.expr.tree import Dim
from grader.extraction.asked import NOTHING_KNOWN, Asked
from grader.immutable import immutable
from grader.language.lexicon import words
from grader.language.units import is_memory_unit, is_unit

Labels = Sequence[Sequence[str]]
"""For each entry of a tuple, the words that may label it."""
DIMENSION_LABELS: Labels = (tuple(words.rows), tuple(words.columns))


@immutable
class Form:
    shape: Shape | None = None
    """None admits any."""
    names: Sequence[Spelling] = ()
    """What the value is called. A statement with such a label is preferred to others."""
    asked: Asked = NOTHING_KNOWN
    labels: Labels = ()
    leading: str = ""
    """`min` or `max`, if the value is an objective and that may stand before it."""
    in_terms_of: Sequence[Symbol] = ()
    """It must use one of these."""
    numeric: bool = False
    unit: str = ""
    per: Sequence[str] = ()
    """What it is counted for, if the question says so: `sample`, say."""
    is_threshold: bool = False
    """Whether "above 30" gives it as 30."""
    is_dimensions: bool = False
    """Whether it is an array's shape, so that `×` separates and does not multiply."""
    admits_proportion: bool = False
    """Whether it is asked for up to a factor, so that `p ∝ f` gives it as f."""

    @property
    def entry_count(self) -> Dim:
        """How many entries are asked for, if that is a tuple or a column. Else 1."""
        return self.shape[0] if self.shape and self.shape[1] == 1 else 1

    @property
    def has_unit(self) -> bool:
        return bool(self.unit)

    @property
    def is_least(self) -> bool:
        """Whether the question asks how many are enough, so that "at least 30" gives it as 30."""
        return self.numeric and bool(words.asks_for_least.find(self.asked.text.lower()))

    @property
    def is_count(self) -> bool:
        """Whether the question asks how many things there are, which is no share and not negative."""
        if not words.how.among(self.asked.words) or words.percentage.among(self.asked.words) or "%" in self.unit:
            return False
        return bool(words.asks_for_count.find(self.asked.text.lower()))

    @property
    def asks_for_shape(self) -> bool:
        """Whether `×` separates the entries, by the part's setting or by the question's words."""
        return self.is_dimensions or (self.entry_count != 1 and not self.labels and words.shape.among(self.asked.words))

    def may_be_its_unit(self, written: str) -> bool:
        first, own = written.partition(" ")[0], self.unit.partition("/")[0].strip()
        if is_memory_unit(own):
            return is_memory_unit(first) or first in words.magnitude_letter
        if first in words.time_unit and own.lower() in words.flop_multiple:
            return False
        return first.lower().rstrip("s").endswith(own.lower().rstrip("s")) or (
            is_unit(first) and not is_memory_unit(first)
        )


def entry_labelled(said: Sequence[str], labels: Labels) -> int | None:
    """Return the position of the entry that the first label among these words names, or None."""
    return next((index for word in said for index, names in enumerate(labels) if word in names), None)
