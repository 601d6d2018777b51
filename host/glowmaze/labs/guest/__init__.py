"""What runs beside a student's code: it loads that, calls it, and writes down what it answers.

This folder is copied into the sandbox. So it imports only the standard library and the maze, and it
holds no judge and no solver that a student could call.
"""
