"""What is wrong with a file, and where."""

from collections.abc import Iterable

from attrs import frozen


@frozen
class Problem:
    place: str
    """Where in the data, such as `scenes[3 "ford"].risk`. Empty for the whole file."""
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class Problems(Exception):
    """Data is not valid, for one or more reasons."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))

    @classmethod
    def of(cls, message: str, place: str = "") -> "Problems":
        return cls([Problem(place, message)])

    def inside(self, place: str) -> list[Problem]:
        """The same problems, with `place` put in front of each one's place."""
        return [
            Problem(place + ("" if each.place[:1] in ("", "[") else ".") + each.place, each.message)
            for each in self.problems
        ]
