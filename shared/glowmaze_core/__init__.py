"""Mazes and their algorithms, for MicroPython and CPython alike. No I/O, no recursion."""
