"""The ways in which people spell numbers and dates.

Each function takes the distinct entries of one column, and reads all of them or none.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

import pandas as pd

_CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|kr\.?|zł|Kč"
UNIT = (
    rf"{_CURRENCY}|%|°[CF]?|[kmμµ]?g|[kcmμµn]?m[23²³]?|[mμµd]?[lL]|m?s|min|h|hrs?"
    r"|lbs?|oz|in|ft|mi|mph|km/h|m/s|kcal|kJ|kWh?|mmHg|pp[mb]|days?|years?|yrs?"
)
_AMOUNT = re.compile(
    rf"([-+(]?) ?({_CURRENCY})? ?([-+(]?)([\d.,' ]*\d\.?(?:[eE][-+]?\d+)?)"
    rf"([-)]?) ?({UNIT})? ?(\)?)"
)
_WHOLE = re.compile(r"-?[0-9]+")
_SIGNS = {"": "", "+": "", "-": "-", "()": "-"}
_TYPOGRAPHY = str.maketrans("−–’", "--'")

# In English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTH_NAMES = (
    "january januar janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
)
_MONTHS = {
    name[:length]: str(number)
    for number, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for length in (3, 4, None)
}
_MONTH = r"[^\W\d_]{3,10}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_GAP = "(?:[-/ ]| de )?"
_TIME = r"(?:,?[ T](?P<time>\d\d?:\d\d[\d:.]* ?(?:[ap]m|Z|UTC|[-+][\d:]+)?))?"
_DURATION = re.compile(r"(\d{1,4} days?, )?\d{1,4}:[0-5]\d:[0-5]\d(\.\d+)?")
_WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})",
    r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)",
    r"(?P<first>\d\d?)[-/](?P<second>\d\d?)(?:/|-(?=\d{4}))(?P<year>\d{4}|\d\d)",
    rf"(?P<day>{_DAY}){_GAP}(?P<month>{_MONTH}),?{_GAP}(?P<year>\d{{4}}|\d\d)",
    rf"(?P<month>{_MONTH})[- ](?P<day>{_DAY}),?[- ](?P<year>\d{{4}}|\d\d)",
    rf"(?P<month>{_MONTH})[- ](?P<year>\d{{4}})",
)


def is_value(text: str) -> bool:
    """Whether a cell holds a number or a date, and so is unlikely to be a name."""
    if not any(map(str.isdigit, text)):
        return False
    return bool(_AMOUNT.fullmatch(_plain(text)) or _date_parts(text))


def read_numbers(texts: Sequence[str]) -> dict[str, list[float]]:
    """The numbers, for each decimal mark under which all the texts are numbers."""
    if all(map(_WHOLE.fullmatch, texts)):
        numbers = list(map(float, texts))
        return {".": numbers, ",": numbers}
    digits, units = [], set()
    for text in texts:
        if not (match := _AMOUNT.fullmatch(_plain(text))):
            return {}
        before, currency, sign, figures, after, unit, last = match.groups("")
        if (sign := before + sign + after + last) not in _SIGNS:
            return {}
        digits.append(_SIGNS[sign] + figures)
        units.add(currency + unit)
    # A unit may be left off some entries, but 0.5 among percentages could be 50%.
    if len(units - {""}) > 1 or (len(units) > 1 and "%" in units):
        return {}
    readings = {}
    for mark, other in (".,", ",."):
        if all(map(_number(mark, other).fullmatch, digits)):
            plain = str.maketrans(mark, ".", other + "' ")
            readings[mark] = [float(number.translate(plain)) for number in digits]
    return readings


def read_dates(
    texts: Sequence[str], name: str, dayfirst: bool | None
) -> pd.DatetimeIndex | pd.TimedeltaIndex | None:
    """Dates, in UTC if they have a zone, or else durations such as 1:05:30."""
    if all(map(_DURATION.fullmatch, texts)):
        return pd.to_timedelta(list(texts))
    if not _date_parts(texts[0]):
        return None
    if re.match(r"\d{4}-", texts[0]) and min(map(len, texts)) >= len("2024-01-31"):
        dates = pd.to_datetime(list(texts), format="ISO8601", errors="coerce", utc=True)
        if not dates.hasnans:
            return dates.tz_localize(None)
    parts = [found for text in texts if (found := _date_parts(text))]
    if len(parts) < len(texts):
        return None
    orders = (True, False) if dayfirst is None else (dayfirst,)
    readings = [dates for o in orders if not (dates := _assemble(parts, o)).hasnans]
    if len(readings) == 2 and not readings[0].equals(readings[1]):
        example = texts[int((readings[0] != readings[1]).argmax())]
        raise ValueError(
            f"In {name}, {example!r} could have the day or the month first. Pass "
            "dayfirst=True if it is the day, or dayfirst=False if it is the month."
        )
    return readings[0] if readings else None


def _plain(text: str) -> str:
    """With the keyboard's digits, spaces and signs. A power is left as it is."""
    if text.isascii() or re.search(r"\d[⁰¹²³⁴-⁹]", text):
        return text
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


@cache
def _number(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}([{other}' ]\d{{3}})+"
    if mark == ".":  # In India, the digits above a thousand go in pairs: 12,34,567.
        grouped += r"|[1-9]\d?(,\d\d)+,\d{3}"
    return re.compile(rf"-?(\d*|{grouped})([{mark}]\d*)?([eE][-+]?\d+)?")


@cache
def _dates() -> list[re.Pattern[str]]:
    """Compiled on first use, to keep the library quick to import."""
    return [re.compile(_WEEKDAY + date + _TIME, re.IGNORECASE) for date in _DATES]


def _date_parts(text: str) -> dict[str, str] | None:
    text = _plain(text)
    for pattern in _dates():
        if match := pattern.fullmatch(text):
            parts = match.groupdict("")
            if (month := parts.get("month", "").lower().rstrip(".")).isalpha():
                return parts | {"month": _MONTHS[month]} if month in _MONTHS else None
            return parts
    return None


def _assemble(dates: list[dict[str, str]], dayfirst: bool) -> pd.DatetimeIndex:
    spelt = []
    for date in dates:
        day, month = date.get("day", "1"), date.get("month")
        if month is None:
            day, month = (date["first"], date["second"])[:: 1 if dayfirst else -1]
        if len(year := date["year"]) == 2:  # As a spreadsheet reads them.
            year = ("20" if year < "30" else "19") + year
        day = re.sub(r"\D", "", day)
        spelt.append(f"{year}-{month:0>2}-{day:0>2} {date['time']}".strip())
    style = "mixed" if any(date["time"] for date in dates) else "ISO8601"
    found = pd.to_datetime(spelt, format=style, errors="coerce", utc=True)
    return found.tz_localize(None)
