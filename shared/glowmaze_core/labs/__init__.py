"""What a student's code needs in the two labs. See docs/labs.md."""
