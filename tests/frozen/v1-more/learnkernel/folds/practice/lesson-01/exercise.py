def squares(numbers):
    """The sum of the squares."""
    total = 0
    for number in numbers:
        total += number * number
    return total
