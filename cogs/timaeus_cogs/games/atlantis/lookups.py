"""Finding things in a view of a campaign, for the commands and the wording alike."""

from timaeus_rules.atlantis.characters.abilities import Ability
from timaeus_rules.atlantis.characters.people import CITY_NAME
from timaeus_rules.atlantis.events import TaskEnded, TaskShown
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.tasks.cards import TaskCard
from timaeus_rules.atlantis.views import PoolView, Sheet, View
from timaeus_rules.atlantis.year.duties import AnswerProposal, CarryProposal
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.dice import Die
from timaeus_rules.refusal import Refusal
from timaeus_service.core.view import CampaignView

BEFORE_THE_ROLL = (Phase.VIGNETTE, Phase.REFLEXIVE, Phase.ACTIONS)
"""The phases in which the year's actions can still be handed in."""


def active_sheet(campaign: CampaignView[View]) -> Sheet | None:
    """Return the sheet of the viewer's active character, if they have a seat and a character."""
    return campaign.view.sheet_of(campaign.viewer.id) if campaign.viewer else None


def own_sheet(campaign: CampaignView[View]) -> Sheet:
    """Return the sheet of the viewer's active character, or refuse someone who has none."""
    sheet = campaign.view.sheet_of(campaign.seat.id)
    if sheet is None:
        raise Refusal("You have no character. Make one from My turn, or with /character create.")
    return sheet


def sheet_named(view: View, name: str) -> Sheet:
    """Return the sheet of a character whom the rules have just named, and who must therefore have one."""
    return next(sheet for sheet in view.sheets if sheet.name == name)


def abilities_of(sheet: Sheet) -> tuple[Ability, ...]:
    return (*sheet.affinities, *sheet.skills)


def pools_of(view: View, seat: SeatId) -> tuple[PoolView, ...]:
    """Return a player's year pool, and then the pools of their motivations."""
    player = view.players[seat]
    return (player.year, *player.motivations)


def colonies_of(view: View) -> list[str]:
    return [name for name in view.places if name != CITY_NAME]


def still_open(campaign: CampaignView[View], number: int | str) -> TaskCard:
    """Return the open task with this number, or refuse if it is over."""
    card = next((card for card in campaign.view.tasks if str(card.number) == str(number)), None)
    if card is None:
        raise Refusal(f"Task #{number} is over. /me shows what is open.")
    return card


def action_of(view: View, name: str) -> TaskCard | None:
    """Return the action that a character has handed in, if it has not been rolled yet."""
    return next((card for card in view.tasks if card.is_action and card.who == name), None)


def acts_in_secret(view: View, name: str) -> bool:
    """Say whether any of a character's actions is a secret. They may have several, if all are preparations."""
    return any(card.is_action and card.secret and card.who == name for card in view.tasks)


def last_card(campaign: CampaignView[View]) -> TaskCard:
    """Return the card of the task that the viewer's command has last shown or ended."""
    return [event.card for event in campaign.events if isinstance(event, TaskShown | TaskEnded)][-1]


def dice_in(card: TaskCard) -> list[Die]:
    """Return the dice that everyone has put in a task."""
    return [die for offer in card.offers for die in offer.dice]


def has_open_proposal(campaign: CampaignView[View]) -> bool:
    """Say whether there is a proposal that the viewer can answer or carry."""
    return any(isinstance(duty, AnswerProposal | CarryProposal) for duty in campaign.duties)
