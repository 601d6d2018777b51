"""The board's program. Only `hardware` and `start` need a board; the simulator runs the rest."""
