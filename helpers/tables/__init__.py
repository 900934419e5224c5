"""From a student's own spreadsheet to the `X` and `y` that a model needs."""
