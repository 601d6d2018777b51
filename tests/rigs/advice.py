"""A user who does what each refusal advises, and answers truthfully."""

import re
from dataclasses import replace

from glowmaze import BadInput
from glowmaze.files import Given
from glowmaze.files.forms import parse


def follow_advice(data, truth, given=Given()):  # noqa: B008
    """The maze that comes of it, or None after a refusal with no advice. `truth` is a Given."""
    while True:
        try:
            reading = parse(data, "", given)
        except BadInput as error:
            message = str(error)
        else:
            if not (message := reading.unclear):
                return reading.maze
        fields = {{"goal": "goals"}.get(word, word) for word in re.findall(r"--(\w+)", message)}
        if not fields:
            return None
        better = replace(given, **{field: getattr(truth, field) for field in fields})
        assert better != given, f"this advice cannot help: {message}"
        given = better
