"""A command's result for a program to read."""

import json


def json_report(**members: object) -> str:
    """One line of JSON, with the format's version and these members."""
    text = json.dumps({"version": 1, **members})
    if "Infinity" in text:  # From a number such as 1e999. It is not JSON, and JavaScript writes null for it.
        text = json.dumps(json.loads(text, parse_constant=lambda _: None))
    # A CI runner takes "##[" for a command, and the escape keeps the value.
    return text.replace("##[", "#\\u0023[")
