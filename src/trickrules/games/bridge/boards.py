"""What a board's number settles: who deals, and who is vulnerable."""

CYCLE = 16  # So many boards have each dealer with each vulnerability once.
COMPASS = ("North", "East", "South", "West")
VULNERABLE = {"None": (), "NS": (0, 2), "EW": (1, 3), "All": (0, 1, 2, 3)}  # By PBN's names.


def dealer_of(board: int) -> int:
    """North deals board 1, and the deal goes clockwise."""
    return (board - 1) % 4


def vulnerability_of(board: int) -> str:
    """Nobody, North-South, East-West, everybody: the cycle starts one later every four boards."""
    return [*VULNERABLE][sum(divmod(board - 1, 4)) % 4]


def vulnerable_seats(board: int) -> tuple[int, ...]:
    """The seats of the sides that are vulnerable."""
    return VULNERABLE[vulnerability_of(board)]
