"""The two labs: the starter files, the judges and the sandbox. See docs/labs.md."""
