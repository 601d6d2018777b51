"""The forms of maze file that are text, or lists of walls."""
