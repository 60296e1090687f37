"""The checks that keep a campaign, and what is typed for it, from people who are not meant to read them.

A campaign is open to exactly those who can view its play channel. `Transaction` makes these checks for every call.
"""

from typing import Any

from timaeus_rules.core.events import Venue
from timaeus_rules.core.seats import TABLE
from timaeus_rules.refusal import Refusal
from timaeus_service.core.caller import Caller, Person, Visibility
from timaeus_service.core.campaign import LoadedCampaign, channel_for

_WHY_BARRED = {
    Visibility.HIDDEN: "That campaign is open only to people who can view its play channel. Ask its GM to let you in.",
    Visibility.DELETED: "That campaign's play channel has been deleted. Its GM can choose another with /campaign bind.",
    Visibility.UNKNOWN: (
        "I lack View Channel in that campaign's play channel, so I cannot tell whether you can view it. "
        "Use this in the play channel itself, or have someone let me in."
    ),
}


class Barred(Refusal):
    """The caller cannot view the play channel. The message tells nothing about the campaign."""


class WiderAudience(Exception):
    """The command would show something to more people than can read it now, so its caller must be asked first.

    This is not a `Refusal`, which a cog may catch and take for an answer from the rules.
    """


class NeedsConsent(Exception):
    """The command would do something final, or replace someone's writing, so its caller must be asked first.

    This is not a `Refusal`, which a cog may catch and take for an answer from the rules.
    """

    def __init__(self, warnings: tuple[str, ...]) -> None:
        super().__init__(" ".join(warnings))
        self.warnings = warnings


async def play_channel(campaign: LoadedCampaign[Any]) -> int:
    channel_id = channel_for(Venue.PLAY, await campaign.channels())
    assert channel_id is not None, "every campaign has a play channel"
    return channel_id


def bar(campaign: LoadedCampaign[Any], caller: Caller, play_id: int) -> Barred | None:
    """Return the refusal that keeps the caller out, or None if they may come in.

    Nobody can view a deleted channel, but a GM is let in so that they can replace it.
    """
    visibility = caller.access.visibility(play_id, caller.person.user_id) if caller.access else Visibility.VISIBLE
    is_gm = campaign.viewer is not None and campaign.viewer.gm
    if visibility is Visibility.VISIBLE or (visibility is Visibility.DELETED and is_gm):
        return None
    return Barred(_WHY_BARRED[visibility])


async def check_newcomer(campaign: LoadedCampaign[Any], caller: Caller, person: Person) -> None:
    """Refuse to give a seat, or a GM's powers, to someone who cannot view the play channel."""
    if caller.access is None:
        return
    visibility = caller.access.visibility(await play_channel(campaign), person.user_id)
    if visibility is Visibility.HIDDEN:
        raise Refusal(f"{person.name} cannot view the play channel. Let them into it first, and then try again.")
    if visibility is Visibility.DELETED:
        raise Refusal("The play channel has been deleted. Choose another with /campaign bind first.")
    if visibility is Visibility.UNKNOWN:
        raise Refusal(f"I lack View Channel in the play channel, so I cannot tell whether {person.name} can view it.")


async def check_writing(campaign: LoadedCampaign[Any], caller: Caller) -> None:
    """Stop a command that would show the table what was played in a private scene, or typed where some cannot read."""
    if caller.may_widen or caller.access is None:
        return
    if campaign.room.is_secret and not campaign.in_private and _game_tells_the_table(campaign):
        raise WiderAudience("That cannot be kept within this private scene, so the whole table would be told of it.")
    if not (caller.has_writing and _reaches_the_table(campaign)):
        return
    if caller.access.is_narrower(caller.place.channel_id, await play_channel(campaign)):
        raise WiderAudience(
            "Not everyone who can read the play channel can read this place, "
            "and what you have written may be shown to all of them."
        )


def _game_tells_the_table(campaign: LoadedCampaign[Any]) -> bool:
    told = (event for _, event in campaign.events if event.audience == TABLE and event.is_posted)
    return any(campaign.game.owns(event.kind) for event in told)


def _reaches_the_table(campaign: LoadedCampaign[Any]) -> bool:
    """Say whether the table could see what the command did. One with no events may still change a sheet."""
    if campaign.events:
        return not campaign.in_private and any(event.audience == TABLE for _, event in campaign.events)
    return campaign.document.store() != campaign.found


def check_consent(campaign: LoadedCampaign[Any], caller: Caller) -> None:
    """Stop a command unless its caller has accepted all its warnings. Only someone in Discord can be asked."""
    if caller.access is not None and not set(campaign.warnings) <= set(caller.accepted):
        raise NeedsConsent(tuple(dict.fromkeys(campaign.warnings)))
