"""The micromouse. See docs/mouse.md."""
