"""Which part of a picture the panel shows."""

from .scene import Scene


class Axis:
    """A window on a picture, along one axis. A picture that fits is centred and never moves."""

    def __init__(self, picture: int, window: int, outer_wall: int, focus: int) -> None:
        if picture <= window:
            self._first = self._last = -((window - picture) // 2)
        else:
            self._first = -outer_wall
            self._last = picture - window + outer_wall
        self._near = (window - 1) // 3
        self._far = window - 1 - self._near
        self.scrolls = self._first != self._last
        self.offset = max(self._first, min(focus - window // 2, self._last))

    def glide(self, focus: int) -> bool:
        """Move a pixel, if that brings `focus` closer to the middle third."""
        if focus < self.offset + self._near and self.offset > self._first:
            self.offset -= 1
        elif focus > self.offset + self._far and self.offset < self._last:
            self.offset += 1
        else:
            return False
        return True


class Camera:
    def __init__(self, scene: Scene, columns: int, width: int, height: int) -> None:
        self._pitch = pitch = scene.pitch
        self._columns = columns
        self._room = scene.focus
        self.x = Axis(scene.width, width, pitch - 1, scene.focus % columns * pitch)
        self.y = Axis(scene.height, height, pitch - 1, scene.focus // columns * pitch)
        self._scrolls = self.x.scrolls or self.y.scrolls

    def follow(self, room: int) -> bool:
        """Move a pixel towards a room. False once it is well in view."""
        if not self._scrolls:
            return False
        across = self.x.glide(room % self._columns * self._pitch)
        return self.y.glide(room // self._columns * self._pitch) or across

    def drift(self, room: int) -> None:
        """For action that jumps about: reach the last room chosen before making for this one."""
        if not self.follow(self._room):
            self._room = room
