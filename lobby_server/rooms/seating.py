"""Who sits in a room's two seats, and who waits for one."""

from lobby_server.member import Member
from shared_engine.net.rooms import SEATS


class Seating:
    def __init__(self) -> None:
        self.seats: list[Member | None] = [None] * SEATS
        self.line: list[Member] = []

    @property
    def people(self) -> list[Member]:
        """In the order that they came."""
        everyone = filter(None, [*self.seats, *self.line])
        return sorted((one for one in everyone if one.is_person), key=lambda one: one.id)

    def remove(self, member: Member) -> None:
        self.seats = [None if seated is member else seated for seated in self.seats]
        self.line = [waiting for waiting in self.line if waiting is not member]

    def fill(self) -> None:
        for seat, seated in enumerate(self.seats):
            if not seated and (comer := self._next_up):
                self.line.remove(comer)
                self.seats[seat], comer.ready = comer, False

    def put(self, seat: int, cpu: Member | None) -> None:
        """A person whom a CPU displaces is the next to get a seat."""
        displaced, self.seats[seat] = self.seats[seat], cpu
        if displaced and displaced.is_person:
            self.line.insert(0, displaced)

    def give_way(self, loser: Member) -> None:
        """The winner stays. The loser does too, if nobody is waiting."""
        if self._next_up and all(self.seats) and loser in self.seats:
            self.remove(loser)
            if loser.is_person:
                self.line.append(loser)

    @property
    def _next_up(self) -> Member | None:
        return next((waiting for waiting in self.line if not waiting.away), None)
