"""The right answer and the likely mistakes of each exercise, one module for each lesson."""
