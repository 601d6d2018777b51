"""What each move costs a robot, as a table. motion.py makes one from a robot's own speeds."""

from array import array


class Costs:
    """Whole numbers up to 32,767, in any one unit.

    straight, diagonal  the cost of one move, by its length in half steps from 0 up; a longer
                        move costs no less than a shorter one, and no more than its parts
    turn_45, turn_90    the cost of a turn; 90 degrees cost from once to twice as much as 45
    to_centre           whether a race ends in a goal's centre; if not, it ends where mms has it
    """

    def __init__(
        self,
        straight: list[int],
        diagonal: list[int],
        turn_45: int,
        turn_90: int,
        to_centre: bool = True,
    ) -> None:
        self.straight = array("H", straight)
        self.diagonal = array("H", diagonal)
        self.turn_45 = turn_45
        self.turn_90 = turn_90
        self.to_centre = to_centre
