"""Boards and panels that exist only on the host."""
