"""The tests of the two labs."""
