"""Gives the picture reader the pixels that the browser decoded. It needs NumPy."""

from dataclasses import dataclass

import numpy as np

from glowmaze.files.picture import decoding
from glowmaze.files.picture.masks import Levels


@dataclass(frozen=True)
class BrowserPixels:
    """What src/python/picture.ts made of a file. With no size, the browser could not decode it."""

    width: int = 0
    height: int = 0
    is_animated: bool = False
    rgba: bytes = b""

    def decode(self, data: bytes, kind: str) -> Levels:
        decoding.check_size(self.width, self.height)
        if self.is_animated:
            raise decoding.animated()
        if not self.rgba:
            raise decoding.damaged(kind)
        return np.frombuffer(self.rgba, np.uint8).reshape(self.height, self.width, 4)
