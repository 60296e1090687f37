"""The one way in which the rules say no."""


class Refusal(Exception):
    """A command cannot be carried out. The message is plain text naming the cause and the way out."""


class Stale(Refusal):
    """The command was about something that has since changed, so asking again in the same words cannot help."""
