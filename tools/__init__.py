"""Code for those who work on the course. It is not installed with it."""
