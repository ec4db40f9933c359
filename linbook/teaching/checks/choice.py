"""A question with options to choose from."""

import hashlib
from collections.abc import Mapping
from typing import Any

from linbook.teaching.checks.check import Check
from linbook.teaching.questions.chance import Dice


class Choice(Check):
    """Options, each with its feedback. With several right ones, all must be ticked.

    A reader's choice is saved as its text, so ``formerly`` maps each wording that was
    once released to the option's wording now.

    >>> choice = Choice("Which?", right={"This": "Yes."}, wrong={"That": "No."})
    >>> [option["text"] for option in choice.options if option["right"]]
    ['This']
    """

    def __init__(
        self,
        prompt: str,
        *,
        right: Mapping[str, str],
        wrong: Mapping[str, str],
        formerly: Mapping[str, str] | None = None,
    ) -> None:
        if not right or not wrong:
            raise ValueError("A choice needs a right option and a wrong one.")
        if both := sorted(right.keys() & wrong.keys()):
            raise ValueError(f"The option {both[0]!r} is both right and wrong.")
        self.formerly = dict(formerly or {})
        for old, new in self.formerly.items():
            if old in {**right, **wrong} or new not in {**right, **wrong}:
                raise ValueError(f"formerly= must lead from {old!r} to an option.")
        options: list[dict[str, Any]] = [
            {"text": text, "feedback": feedback, "right": text in right}
            for text, feedback in {**right, **wrong}.items()
        ]
        self.prompt = prompt
        # Sorting by a hash is a shuffle that is the same in every build.
        self.options = sorted(
            options,
            key=lambda option: hashlib.sha256(
                f"{prompt}\n{option['text']}".encode()
            ).digest(),
        )

    def describe(self) -> dict[str, Any]:
        options = [{"text": o["text"], "right": o["right"]} for o in self.options]
        return {
            "kind": "choice",
            "prompt": self.prompt,
            "feedback": [option["feedback"] for option in self.options],
            "key": {"options": options, "formerly": self.formerly},
        }

    def describe_for_credit(self, rng: Dice) -> dict[str, Any]:
        """In an order of this draw's own, so that a copied letter is worth nothing."""
        self.options = rng.shuffled(self.options)
        return self.describe()
