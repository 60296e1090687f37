"""The queries on campaigns as wholes."""

from timaeus_storage.queries import Queries


class WholeQueries(Queries):
    pass
