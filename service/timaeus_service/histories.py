"""Reading what is on record."""

from timaeus_service.books import Books


class Histories:
    def __init__(self, books: Books) -> None:
        self._books = books
