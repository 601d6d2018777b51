"""The board's program. The simulator runs all of it but `hardware`, `assembly` and `start`."""
