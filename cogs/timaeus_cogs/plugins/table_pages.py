"""A page of `/rules`, and the pages about the table itself, which follow those of every game."""

from collections.abc import Sequence
from typing import NamedTuple

from timaeus_cogs.ui.widgets.cards import paragraphs


class Page(NamedTuple):
    title: str
    body: str
    """The page's text, as markdown that is already escaped. A search finds its words, and first those in bold."""
    other_names: Sequence[str] = ()
    heading: str = ""
    """The heading above the page, if that is not its title."""
    listed: bool = True
    under: str = ""
    """The title of the page from whose submenu it is reached, if it is not in the main menu."""


def written(title: str, other_names: str, *text: str, under: str = "") -> Page:
    """Return a page of these paragraphs. `other_names` has commas between them."""
    return Page(title, paragraphs(*text), other_names.split(", "), under=under)


_TABLE = "At the table"
TABLE_PAGES = (
    written(
        _TABLE,
        "My turn, Ready, board, seats, away, catch up, deadlines, onlookers",
        "Write in the channel as your character, and press **My turn** for all else. It lists what waits for you, with "
        "a button for each, and **More** has whatever else you can do now.",
        "Press **Ready** when you are done. A wait ends once everyone is Ready, or at its **deadline**. The **board** "
        "is the post that shows how things stand, and who is awaited.",
        "Your **seat** keeps your character if you leave, and an **onlooker** is someone who has none. Nobody waits "
        "for you while you are **away**, and **Catch up** tells you what you missed.",
    ),
    written(
        "Scenes",
        "cast, private scenes, secret notes",
        "A **scene** is a stretch of play with a title and a **cast**, in a thread of its own. What is written and "
        "rolled there stays together, and the book prints it whole. Open one under **Scenes and posts**.",
        "A **private scene** is known only to its cast and the GM, though the server's moderators can read any "
        "thread. It joins the book at the end if all of its cast agree. A **secret note** is yours and the GM's.",
        under=_TABLE,
    ),
    written(
        "The chronicle",
        "book, posts, asides, notes, story so far, voices, portraits, log, undo, export",
        "The **chronicle** keeps the story: what the bot tells and, if the table has chosen so, what you post. You can "
        "search it, and have it bound as a **book**. An **aside** is never kept: put it in `((double brackets))`, or "
        "start its line with `//`.",
        "**The story so far** is its short version, for a newcomer. A **note** is a page that the table writes about "
        "a person, a place or a custom. `/say` posts in a character's **voice**, under their name and **portrait**. "
        "A **proxied** post, such as PluralKit's, counts as its writer's.",
        "The **log** shows who did what. The GM can **undo** a mistake, in the open, and an **export** is the whole "
        "campaign in a file.",
        under=_TABLE,
    ),
    written(
        "Open threads",
        "threads, loose ends",
        "An **open thread** is something that the story has not finished with: a debt, a rumour, a ship that never "
        "came home. Anyone can note one in a line, and **settle** it when it is over. The GM can note one in secret.",
        "The GM's briefing brings the oldest back, so what you note will not be forgotten.",
        under=_TABLE,
    ),
    written(
        "Limits and pause",
        "limits, pause, unnamed pause, safety, X-card, lines and veils, off stage, subjects",
        "Anyone can rule a subject out, or stop the game, and needs no reason. Press **Limits and pause**. Nobody is "
        "told who asked, not even the GM, and no log or export shows it.",
        "A subject that is **left out** is not in the story at all. One that is **off stage** may happen, but is not "
        "described. The briefing steers clear of both, as far as it can tell.",
        "An **unnamed pause** stops the clock and the rolls until the GM resumes. Do not ask whose it was, or guess.",
        under=_TABLE,
    ),
    written(
        "A silent GM",
        "silent GM, absent GM, stand-in, chores",
        "If play has waited a week for a GM who says nothing, the players are asked whether to go on. If most agree, "
        "those who do become **stand-ins**, and the GM's **chores** appear on their My turn.",
        "They see none of the GM's secrets, and nobody rules on what is their own. The GM takes it all back by "
        "pressing **I am back**.",
        under=_TABLE,
    ),
    written(
        "Your seat",
        "reminders, notify, pings, handover, co-GM, archive, privacy, erase",
        "You are pinged when play waits for you, with one **reminder** before the deadline. `/notify` changes how.",
        "A **handover** gives a seat and its secrets to someone else, and a **co-GM** shares the GM's whole part. When "
        "the table is done, the GM can **archive** the campaign, which frees its channels and deletes nothing.",
        "`/privacy erase` takes you out of every campaign and erases your writing, for good.",
        under=_TABLE,
    ),
    written(
        "Set-up",
        "settings, campaign length, time zone, Our world",
        "`/campaign setup` asks the GM how many months the campaign should last, how often people post and in which "
        "time zone. From that it proposes a **plan**, with a length for each wait. Nothing changes until it is "
        "accepted.",
        "**Our world** has questions for everyone, whose answers become notes. `/campaign settings` lists all that can "
        "be changed by hand.",
        under=_TABLE,
    ),
    written(
        "The briefing",
        "prompts, ideas",
        "The **briefing** is the GM's alone, and is there so that they never face an empty box. It offers three "
        "**prompts**: things that could happen, drawn from this campaign's people and troubles. One tap puts a prompt "
        "in a form, to be changed at will. Nothing is posted until the form is sent.",
        "A prompt that has been used never comes back. The briefing also has the open threads, the spotlight and the "
        "forecast.",
        under=_TABLE,
    ),
    written(
        "The spotlight",
        "left out",
        "The **spotlight** is the story's attention: being named in what others tell, being in scenes, rolling and "
        "posting. What is recent counts for most.",
        "The briefing tells the GM who has had clearly less than their share. It is a hint to give them the next hard "
        "choice, and no player sees it.",
        under=_TABLE,
    ),
    written(
        "The forecast",
        "pace",
        "The **forecast**, in the GM's briefing, sets the table's real pace against the plan that was made at set-up. "
        "It says how much of the story still fits in the months that are left.",
        "Where a game has a doom on its way, it gives a range for when that will come, if the characters hold it off "
        "as well as they have so far. It promises nothing, and changes nothing by itself.",
        under=_TABLE,
    ),
)
