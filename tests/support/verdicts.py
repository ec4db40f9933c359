"""Types many answers into a number check, and names each reply."""

# The tone and the first words of each verdict. Any other wrong reply names a mistake.
_REPLIES = {
    "right": ("right", "Right."),
    "wrong": ("wrong", "Not yet. Try again"),
    "mistake": ("wrong", "Not yet."),
    "coarse": ("question", "That is close."),
    "near": ("question", "Very nearly."),
    "separator": ("question", "Do you mean"),
    "scale": ("question", ("Is that a p", "Did you mean to add the %")),
    "unit": ("question", ("Is that in the unit", "Can you give the number alone")),
    "unreadable": ("question", "Can you give one number"),
}
_SUBMIT_EACH = """(root, texts) => texts.map((text) => {
    root.querySelector("input").value = text;
    root.querySelector("form").requestSubmit();
    return [root.dataset.tone, root.querySelector("[role=status]").textContent];
})"""


def verdicts(form, texts):
    replies = form.evaluate(_SUBMIT_EACH, list(texts))
    return {
        text: next(
            name
            for name, (its_tone, opening) in _REPLIES.items()
            if tone == its_tone and said.startswith(opening)
        )
        for text, (tone, said) in zip(texts, replies, strict=True)
    }
