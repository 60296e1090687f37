"""What each command did, in words, by the name under which the journal keeps it.

A name stays here after its command is gone, since old journals still hold it. A game's commands are in its `Guide`.
"""

from timaeus_cogs.plugins.registry import guide_to

_AT_ANY_TABLE = {
    "Add": "gave someone a seat",
    "AgreeToReveal": "said whether a private scene may be shown",
    "AmendEntry": "changed an entry in the chronicle",
    "Archive": "archived the campaign",
    "Bind": "gave a channel its purpose",
    "CloseScene": "closed a scene",
    "Configure": "changed a setting",
    "Create": "made the campaign",
    "Delete": "deleted the campaign",
    "HandChore": "changed who does one of the GM's chores",
    "HandOver": "passed a seat to someone new",
    "Import": "brought the campaign in from a file",
    "Join": "joined the table",
    "KeepMyPosts": "chose whether their posts are kept",
    "KeepPost": "kept a post in the chronicle",
    "Leave": "left the table",
    "MoveDeadline": "moved the deadline",
    "Narrate": "told what happens",
    "OfferPrompts": "was offered prompts in the briefing",
    "NoteMatter": "noted an open thread",
    "OpenScene": "opened a scene",
    "Pause": "paused the campaign",
    "Post": "wrote a post",
    "Remove": "removed someone from the table",
    "RemoveNote": "removed a note",
    "RestoreNote": "brought back an earlier version of a note",
    "Resume": "resumed the campaign",
    "Reword": "changed what a character had said",
    "ReturnAsGm": "came back as GM",
    "RollDice": "rolled some dice",
    "SayReady": "said whether they were Ready",
    "SetAway": "stepped away or came back",
    "SetDeadline": "set the deadline",
    "SetFact": "corrected a fact of the game",
    "SetGm": "changed who is a GM",
    "SetHabits": "chose how they are pinged",
    "SetPortrait": "changed a portrait",
    "SetReposting": "chose whether their posts are posted again as a character",
    "SettleMatter": "settled a thread, or opened it again",
    "SetUpCampaign": "set up the campaign",
    "Speak": "spoke as a character",
    "StandIn": "said whether they would stand in for the GM",
    "Start": "began play",
    "TakeOffSubject": "changed the table's limits",
    "TellWhatHappened": "told what came of a roll",
    "Unbind": "took a channel out of the campaign",
    "Undelete": "brought the deleted campaign back",
    "Undo": "used an undo",
    "WithdrawEntry": "withdrew an entry from the chronicle",
    "WithdrawPost": "withdrew a post from the chronicle",
    "WriteNote": "wrote a note",
}
_BY_THE_BOT = {
    "AskForPause": "paused the campaign",
    "Deadline": "saw to a deadline",
    "DeadlinePassed": "acted on a deadline",
    "DeleteAgain": "repeated a deletion after a backup was restored",
    "Downtime": "gave back the time for which it was offline",
    "Erase": "erased someone's data",
    "LeftStanding": "found a post that it could not change",
    "GameWithdrawn": "paused the campaign, since its game is no longer offered",
    "NoThread": "could not open a thread",
    "PostsStuck": "could not send some posts",
    "Restore": "went back to a backup",
    "SceneThread": "saw to a scene's thread",
    "ServerLeft": "was removed from the server",
    "ServerRejoined": "came back to the server",
    "TableChanged": "brought the game up to date with the seats",
    "ThreadLost": "lost the thread in which play went on",
    "ThreadOpened": "opened a thread",
}
DEEDS = _AT_ANY_TABLE | _BY_THE_BOT


def deed(command: str, game: str) -> str:
    """Return the words that follow the doer's name. An imported campaign may hold a name that is not known here."""
    return guide_to(game).deeds.get(command) or DEEDS.get(command, "gave a command")
