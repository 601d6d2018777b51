"""Copies of a lesson at even spaces, since a lesson itself can only go forwards."""

from .lesson import Fields, Lesson

_LEAST_SPACING = 256  # steps


class Bookmarks:
    def __init__(self, lesson: Lesson, rooms: int) -> None:
        """`lesson` has taken no step yet."""
        self._spacing = max(_LEAST_SPACING, rooms // 8)
        self._marks = [lesson]
        self.lesson = lesson.copy()

    def at(self, taken: int, refused: int) -> Fields:
        """After so many steps, and so many of the refusals that follow them."""
        index = taken // self._spacing
        while len(self._marks) <= index:
            mark = self._marks[-1].copy()
            mark.go_to(len(self._marks) * self._spacing, 0)
            self._marks.append(mark)
        if not self._marks[index].place <= self.lesson.place <= (taken, refused):
            self.lesson = self._marks[index].copy()
        self.lesson.go_to(taken, refused)
        return self.lesson.fields()
