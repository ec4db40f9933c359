"""What may follow a typed number: the ways to write the unit that was asked for.

A pattern is for text in lower case, with no spaces, points or brackets, with ``^2``
for a raised 2 and with any currency sign last. Python and JavaScript read it alike.
"""

import re
import unicodedata

_DEGREE = "(°|deg(ree)?s?)"
_LENGTH = "met(re|er)s?"
# A unit has the names of the first pattern that it fits.
_NAMES = [
    "%|percent|pct",
    "dollars?|usd|usdollars?",
    "euros?|eur",
    "pounds?|gbp",
    _DEGREE,
    f"{_DEGREE}|{_DEGREE}?(c|celsius|centigrade)",
    f"{_DEGREE}|{_DEGREE}?(f|fahrenheit)",
    f"mm|milli{_LENGTH}",
    f"cm|centi{_LENGTH}",
    f"m|{_LENGTH}",
    f"km|kilo{_LENGTH}",
    "ins?|inch(es)?|[\"”″]|''|′′",
    "ft|feet|foot|['’′]",
    r"(cu|cubic)(ft|feet|foot)|cf|ft\^?3",
    "mg|milligram(me)?s?",
    "g|gm|gram(me)?s?",
    "kgs?|kilo(gram(me)?)?s?",
    "lbs?|pounds?",
    "l|lit(re|er)s?",
    "s|sec(ond)?s?",
    "min(ute)?s?",
    "h|hrs?|hours?",
    "d|days?",
    "y|yrs?|years?|annum",
    "mph|miles?(/|per|an)(h|hr|hour)",
    "ppb|parts?perbillion",
    "σ|sigma",
]
_CURRENCIES = {"dollar": "$", "pound": "£", "euro": "€"}
_MULTIPLES = {"thousand": (3, "k"), "million": (6, "mn?"), "billion": (9, "bn?")}
# What a plain number may be said to count, besides the words of its prompt.
_COUNTED = "x|×|times|of|as|cases?|people|marks?|points?|units?|df|ses?|chance"


def spellings(unit: str, prompt: str) -> str:
    """The pattern of the words that leave a number as it is.

    >>> pattern = spellings("cm a year", "The slope")
    >>> [w for w in ("", "cm/yr", "cmperday", "mm") if re.fullmatch(pattern, w)]
    ['', 'cm/yr']
    """
    amount, *divisors = re.split(r"/|(?:^| )(?:per(?! cent)|an?) ", unit.lower())
    multiple, _, rest = amount.partition(" ")
    scale = ""
    if multiple in _MULTIPLES:
        scale, amount = f"({multiple}s?(of)?|{_MULTIPLES[multiple][1]})", rest
    if amount or divisors:
        named = _name(amount)
    else:
        words = sorted({w.removesuffix("s") for w in re.findall(r"\w{4,}", prompt)})
        named = f"({'|'.join([_COUNTED, *(f'{w.lower()}s?' for w in words)])})*"
    # "3.9 cm" answers "how much in a year?", so the divisors may be left out.
    rate = "".join(rf"((1?/|per|an?|each){n}|{n}\^?-1)" for n in map(_name, divisors))
    sign = "".join(f"[{sign}]?" for name, sign in _CURRENCIES.items() if name in unit)
    return f"({scale}({named})?)?({rate})?{sign}"


def multiples(unit: str) -> dict[str, int]:
    """The words that may come before the unit, each with its power of ten."""
    if any(word in unit for word in _MULTIPLES):
        return {}
    powers = {word: power for word, (power, _) in _MULTIPLES.items()} | {"k": 3}
    return powers if unit else powers | dict.fromkeys(["%", "percent", "per cent"], -2)


def _name(words: str) -> str:
    """One unit by any of its names. One that is not listed may gain or lose an s."""
    if words.endswith("²"):
        base = _name(words[:-1])
        return rf"({base}(\^?2|squared)|(sq|square){base})"
    word = re.sub(r"[\s.()]", "", unicodedata.normalize("NFKC", words))
    listed = (names for names in _NAMES if re.fullmatch(names, word))
    return f"({next(listed, re.escape(word.removesuffix('s')) + 's?' * bool(word))})"
