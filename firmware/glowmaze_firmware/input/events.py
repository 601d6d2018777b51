"""Packs and unpacks events."""


def event_of(key: int, is_press: bool) -> int:
    return key << 1 | is_press


def key_of(event: int) -> int:
    return event >> 1


def is_press(event: int) -> bool:
    return event & 1 == 1
