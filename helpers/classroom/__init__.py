"""Pictures, sliders and exercise checks: the plumbing that the lessons keep off the page."""
