def double(n):
    # One line.
    pass
