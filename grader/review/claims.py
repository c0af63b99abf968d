"""Who is looking at which answers, so that markers of one part are each handed their own."""

import threading
import time
from collections.abc import Callable, Collection, Sequence

from grader.immutable import immutable

MINUTES_HELD = 15


@immutable
class Marker:
    name: str
    sees_names: bool
    browser: str = ""
    """It tells apart two markers who have not typed their names. A first request has none."""


@immutable
class _Claim:
    part: str
    aliases: frozenset[str]
    until: float


class Claims:
    """A claim only steers the handing out. Anyone may open and decide any answer."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._claims: dict[tuple[str, str], _Claim] = {}

    def _current(self, part: str) -> dict[tuple[str, str], _Claim]:
        now = self._clock()
        return {holder: claim for holder, claim in self._claims.items() if claim.part == part and claim.until > now}

    def hand_out(self, marker: Marker, part: str, stacks: Sequence[Collection[str]]) -> int | None:
        """Claim the stack that the marker has already, or else the first that nobody has, and give its position."""
        with self._lock:
            held = {alias: holder for holder, claim in self._current(part).items() for alias in claim.aliases}
            holders = [{held[alias] for alias in stack if alias in held} for stack in stacks]
            free = [at for at, own in enumerate(holders) if own <= _holders(marker)]
            if (at := min(free, key=lambda at: not holders[at], default=None)) is not None:
                self._claim(marker, part, stacks[at])
            return at

    def look_at(self, marker: Marker, part: str, aliases: Collection[str]) -> str:
        """Claim the answers, or give the name of the marker who has them."""
        with self._lock:
            for holder, claim in self._current(part).items():
                if claim.aliases.isdisjoint(aliases) or holder in _holders(marker):
                    continue
                if not marker.browser or holder[1] != marker.browser:
                    self._release(marker)
                    return holder[0]
                # The marker has typed another name.
                del self._claims[holder]
            self._claim(marker, part, aliases)
            return ""

    def _claim(self, marker: Marker, part: str, aliases: Collection[str]) -> None:
        self._release(marker)
        self._claims[marker.name, marker.browser] = _Claim(part, frozenset(aliases), self._clock() + 60 * MINUTES_HELD)

    def _release(self, marker: Marker) -> None:
        for holder in _holders(marker):
            self._claims.pop(holder, None)

    def at_work_on(self, part: str) -> list[str]:
        with self._lock:
            return sorted({name for name, _ in self._current(part)})


def _holders(marker: Marker) -> set[tuple[str, str]]:
    return {(marker.name, marker.browser), (marker.name, "")}
