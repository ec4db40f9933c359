"""A reader who knows no statistics gains nothing from the look of the options."""

import math
import re

import pytest
from support import checks

from linbook.teaching import Choice


def saying(words):
    return lambda text, _: bool(re.search(rf"\b({words})\b", text, re.IGNORECASE))


def at(position):
    return lambda text, texts: text in texts[position:][:1]


def likeness(text, texts):
    """How much of its wording an option shares with the others."""
    own, *others = (set(re.findall("[a-z]+", t.lower())) for t in [text, *texts])
    return round(sum(len(own & other) / (len(own | other) or 1) for other in others), 9)


CUES = {
    "but": saying("but"),
    "a contrast": saying("but|though|although|while|whereas|yet|however"),
    "a hedge": saying(
        "may|might|could|can|tends?|seems?|suggests?|probably|usually|often|rarely"
        "|about|nearly|roughly|average|estimated?"
    ),
    "an absolute": saying(
        "all|always|any|anyone|each|every|exactly|must|cannot|only|never|no|none|nothing"
    ),
    "a denial": saying("no|not|none|nothing|neither|nor|cannot"),
    "a reason": saying("as|because|since|so"),
    "all or none of them": saying("all|both|either|neither|none"),
    "a second clause": lambda text, _: bool(re.search("[,;:] ", text)),
    "a figure": lambda text, _: bool(re.search(r"\d", text)),
    "the longest": lambda text, texts: len(text) == max(map(len, texts)),
    "the shortest": lambda text, texts: len(text) == min(map(len, texts)),
    "a middling length": lambda text, texts: (
        min(map(len, texts)) < len(text) < max(map(len, texts))
    ),
    "most like the others": lambda text, texts: (
        likeness(text, texts) == max(likeness(other, texts) for other in texts)
    ),
    **{f"option ({letter})": at(place) for place, letter in enumerate("abcd")},
    "the last": at(-1),
}


def advantage(cue, choices):
    """By how many standard deviations the cue beats chance at finding right options."""
    excess = variance = 0
    for choice in choices:
        texts = [option["text"] for option in choice.options]
        cued = [option for option in choice.options if cue(option["text"], texts)]
        n, k = len(texts), len(cued)
        share = sum(option["right"] for option in choice.options) / n
        excess += sum(option["right"] for option in cued) - k * share
        variance += k * share * (1 - share) * (n - k) / (n - 1)
    return excess / math.sqrt(variance) if variance else 0


@pytest.mark.parametrize("cue", CUES)
def test_no_cue_picks_out_or_rules_out_the_right_option(cue):
    choices = [choice for _, choice in checks.in_book(Choice)]
    assert abs(advantage(CUES[cue], choices)) < 2


def test_a_cue_in_either_direction_is_caught():
    wrong = dict.fromkeys(["It always is.", "It never is.", "It is."], "")
    choices = [Choice(str(i), right={"It is, but.": ""}, wrong=wrong) for i in range(6)]
    assert advantage(CUES["but"], choices) > 2
    assert advantage(CUES["an absolute"], choices) < -2
