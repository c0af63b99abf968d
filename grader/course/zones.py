"""Time zones, as people name them."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−])(\d\d?)(?::?([0-5]\d))?")
_FIXED = {"z": 0, "utc": 0, "gmt": 0, "aoe": -12, "anywhere on earth": -12}
_REGIONS = {
    "America/New_York": ("et", "eastern"),
    "America/Chicago": ("ct", "central"),
    "America/Denver": ("mt", "mountain"),
    "America/Los_Angeles": ("pt", "pacific"),
    "Europe/Berlin": ("central european",),
    "Asia/Kolkata": ("india",),
    "Asia/Shanghai": ("china", "beijing", "北京时间"),
    "Asia/Tokyo": ("japan",),
}
# Each holds for a part of the year. CST and IST are left out, since each names several zones.
_ABBREVIATIONS = {
    "America/New_York": ("EST", "EDT"),
    "America/Chicago": ("CDT",),
    "America/Denver": ("MST", "MDT"),
    "America/Los_Angeles": ("PST", "PDT"),
    "Europe/London": ("BST",),
    "Europe/Berlin": ("CET", "CEST"),
    "Europe/Helsinki": ("EET", "EEST"),
    "Australia/Sydney": ("AEST", "AEDT"),
    "Pacific/Auckland": ("NZST", "NZDT"),
    "Asia/Tokyo": ("JST",),
    "Asia/Seoul": ("KST",),
    "Asia/Hong_Kong": ("HKT",),
}


def zone_named(name: str) -> tzinfo | None:
    """By its IANA name, its city or region, an abbreviation, or an offset from UTC."""
    plain = " ".join(name.casefold().replace("_", " ").split())
    plain = re.sub(r"^us |(?: standard| daylight| summer)? time$", "", plain)
    if plain in _FIXED:
        return timezone(timedelta(hours=_FIXED[plain]))
    if offset := _OFFSET.fullmatch(plain):
        span = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(span if offset[1] == "+" else -span) if span <= timedelta(hours=14) else None
    key = _keys().get(plain)
    return ZoneInfo(key) if key else None


def is_seasonal(name: str) -> bool:
    """Whether the name says that daylight saving is on, or that it is off."""
    return any(name.upper() in names for names in _ABBREVIATIONS.values())


@cache
def _keys() -> dict[str, str]:
    # `localtime` is the machine's own zone, which differs from one machine to the next.
    whole = {key.casefold().replace("_", " "): key for key in sorted(available_timezones()) if "/" in key}
    cities = {name.rpartition("/")[2]: key for name, key in whole.items() if not name.startswith("etc/")}
    others = {name.casefold(): key for table in (_REGIONS, _ABBREVIATIONS) for key in table for name in table[key]}
    return cities | whole | others
