"""Work on a big table a block at a time: a block stays in the processor's fast cache."""


def blocks(count: int, length: int, size: int = 2**16) -> list[slice]:
    """Share out `count` rows or columns of this `length` among blocks of about `size` numbers."""
    step = max(1, size // length)
    return [slice(start, start + step) for start in range(0, count, step)]
