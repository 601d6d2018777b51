import json

import pytest

from glowmaze.errors import BadInput
from glowmaze_studio import calls


@pytest.fixture
def call():
    """Calls the bridge as the page does, through JSON. An error's message is raised."""

    def through_json(name, *arguments, extras=()):
        answer = json.loads(calls.call(name, json.dumps(arguments), *extras))
        if "error" in answer:
            raise BadInput(answer["error"])
        return answer["value"]

    return through_json


@pytest.fixture
def load(call):
    """Loads a show and works it out to its end, so that the answer has its length too."""

    def whole(*arguments):
        loaded = call("load", *arguments)
        while not (extent := call("rehearse", 50))["isWhole"]:
            pass
        return loaded | extent

    return whole


@pytest.fixture
def choices():
    return {"panel": "ws2812-16x16", "theme": "rainbow", "builder": "kruskal", "seed": "3"}
