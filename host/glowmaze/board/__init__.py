"""Talking to a board: its port, the protocol, and installing the firmware."""
