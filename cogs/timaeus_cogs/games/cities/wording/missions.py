"""The wording of a mission: its waits, Moments, scenes, ventures and profiles."""

from typing import Any

import discord

from timaeus_cogs.games.cities import controls
from timaeus_cogs.games.cities.wording.rolls import SIGNS
from timaeus_cogs.ui.text.markup import bold, plain, prose, quoted, when
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import MY_TURN, READY, READY_FOR_YEAR, name, word
from timaeus_rules.cities import events
from timaeus_rules.cities.state import Cause, Mood, Outcome, Phase
from timaeus_rules.parsing.text import listing
from timaeus_service.posts.outbox import Dispatch

TERMS = {
    Outcome.SUCCESS: "A point up is free, and a point down takes a roll.",
    Outcome.STALEMATE: "A point either way takes a roll.",
    Outcome.FAILURE: "A point down is free, and a point up takes a roll.",
}
COSTS = {
    Cause.FUNERAL: "Each survivor tells a story of the dead, and pays 1 Resource for each of them.",
    Cause.CHARITY: "It costs the squad 10 Resources, shared as evenly as stocks allow.",
    Cause.DEVICE: "It is for the people, and costs the squad 20 Salvage, shared as evenly as stocks allow.",
}
_OPENINGS = {
    Phase.MISSION: "The mission goes on.",
    Phase.REVIEW: "The mission was a **{outcome}**. In private, each soldier stays put or tries to move their Loyalty. "
    "{terms} Silence stays put.\nAnswer from **My turn**, and press **Ready** whatever you chose.",
    Phase.BALLOT: "The City will profile {names}: a private roll decides how much the Commander learns of their "
    "Loyalty. It gives no reasons.\nA soldier for whom every teammate vouches has +1. "
    "Vote in secret from **My turn**, and press **Ready**. Silence does not vouch.",
    Phase.PROFILING: "The dice have been thrown in private for {names}, who can see them under **My turn**. Silence "
    "keeps the roll, and volunteers nothing.\nIt ends when everyone is **Ready**.",
    Phase.BASE: "The mission was a **{outcome}**, and the squad is back. The Commander calls a downtime, in which "
    "Loyalties can move, or the next mission.",
    Phase.DOWNTIME: "Each soldier may move their Loyalty one point, in private, from **My turn**. Silence stays put.\n"
    "Press **Ready** whether you do or not.",
    Phase.PERSUASION: "{first} may take a step toward their own side's end, or work on someone uncommitted. "
    "Silence passes.",
    Phase.MERCY: "{first} has {last} cornered, and may sway them or purge them. Silence sways.",
    Phase.RECOIL: "{last} may move a point away from {first}, in private. Silence stays put.",
    Phase.ENVELOPES: "{names} wished for the side that won, and may cross over as a double agent, for 1 Despair. "
    "Silence stays with the losers.",
}


def scene_choices(*, can_banish: bool) -> dict[str, str]:
    """Return the labels for the ways in which a scene can be taken."""
    return {
        "hope": "Gain a Hope",
        **({"banish": "Banish a Despair"} if can_banish else {}),
        "despair": "Gain a Despair",
    }


def ready_buttons(campaign_id: int, phase: Phase, key: str | None) -> tuple[discord.ui.Item[Any], ...]:
    """Return the Ready button. In the ballot it holds for the profiling too, which calls back those with a roll."""
    return ((READY_FOR_YEAR if phase is Phase.BALLOT else READY)(campaign_id, key),) if key else ()


@word.register
def _begun(event: events.MissionBegun, post: Dispatch) -> Card:
    bag = (
        "What you do gains Hope and Despair, which gather in the **Future Bag**. When the story ends, they are weighed "
        "against each other to decide what becomes of the world."
    )
    begins = f"📣 **Mission {event.number}** begins. The Commander has the squad's orders."
    return Card(lines(begins, bag * (event.number == 1)))


@word.register
def _opened(event: events.PhaseOpened, post: Dispatch) -> Card:
    names = [bold(each) for each in event.names] or [""]
    terms = TERMS[event.outcome] if event.outcome else ""
    text = _OPENINGS[event.phase].format(
        outcome=event.outcome, terms=terms, names=listing(names), first=names[0], last=names[-1]
    )
    buttons = (MY_TURN(post.campaign_id), *ready_buttons(post.campaign_id, event.phase, event.ready_for))
    ends = f"⏳ Ends {when(event.due_at)}." if event.due_at else ""
    return Card(lines(text, ends), plain(event.title), buttons=buttons)


@word.register
def _moment(event: events.MomentTold, post: Dispatch) -> Card:
    moment = event.moment
    title = f"{SIGNS[moment.mood]} {plain(moment.who)}: a Moment of {moment.mood.title()}"
    colour = Colour.GOLD if moment.mood is Mood.HOPE else Colour.STONE
    if event.rolled:
        return Card(prose(moment.text), title, colour)
    so_far = f" So far: {listing(name(post, seat) for seat in moment.admirers)}." if moment.admirers else ""
    note = f"*It has +1 if everyone finds it better than the last.*{so_far}"
    buttons = tuple(button(post.campaign_id, moment.id) for button in (controls.ADMIRE, controls.ROLL_MOMENT))
    return Card(paragraphs(prose(moment.text), note), title, colour, buttons)


@word.register
def _scene(event: events.SceneOffered, post: Dispatch) -> Card:
    scene, offered = event.scene, scene_choices(can_banish=event.can_banish)
    body = paragraphs(
        lines("🕯️ **With hope**", quoted(scene.hope)),
        lines("🌑 **With despair**", quoted(scene.despair)),
        "Each soldier may take one telling in a mission. With hope, you gain a Hope to spend, or banish a Despair from "
        "the Future Bag. With despair, you put a Despair in, and get a boon such as supplies or healing.",
    )
    buttons = (controls.TAKE_SCENE(post.campaign_id, scene.id, key, label=label) for key, label in offered.items())
    return Card(body, "One scene, told twice", Colour.GOLD, tuple(buttons))


@word.register
def _taken(event: events.SceneTaken, post: Dispatch) -> Card:
    if event.telling == "despair":
        return Card(f"🌑 {bold(event.who)} sees it with despair, and a Despair goes into the bag.")
    deed = "gains a Hope" if event.telling == "hope" else "banishes a Despair"
    return Card(f"🕯️ {bold(event.who)} sees it with hope, and {deed}.")


@word.register
def _venture(event: events.VentureShown, post: Dispatch) -> Card:
    venture = event.venture
    title = f"A {venture.cause}" + (f" for {plain(listing(event.dead))}" if venture.cause is Cause.FUNERAL else "")
    if not event.missing:
        return Card(lines(COSTS[venture.cause], "Everyone has agreed."), title, Colour.GOLD)
    body = lines(COSTS[venture.cause], f"It adds a Hope once all agree. Waiting for {plain(listing(event.missing))}.")
    return Card(body, title, Colour.GOLD, (controls.VENTURE(post.campaign_id, venture.cause, venture.id),))


@word.register
def _story(event: events.StoryTold, post: Dispatch) -> Card:
    return Card(prose(event.text), f"{plain(event.who)} remembers", Colour.STONE)


@word.register
def _done(event: events.VentureDone, post: Dispatch) -> Card:
    deed = {Cause.FUNERAL: "The dead are buried", Cause.CHARITY: "The charity is given"}
    paid = listing(f"{plain(who)} {share}" for who, share in event.paid if share)
    return Card(f"🕯️ {deed.get(event.cause, 'The device is built')}, and a Hope goes into the bag. Paid: {paid}.")


@word.register
def _profiled(event: events.ProfilesClosed, post: Dispatch) -> Card:
    others = [who for who in event.subjects if who not in (*event.re_educated, *event.commended)]
    body = lines(
        *(
            f"⛓️ {bold(who)} is found to be a risk, and is taken for re-education. They come back a Soldat, "
            "with no awards and 3 more Loyalty."
            for who in event.re_educated
        ),
        *(
            f"🎖️ {bold(who)} is found solid in their loyalty, and is due a promotion or an award."
            for who in event.commended
        ),
        f"{listing(map(bold, others))} may go: nothing was found that calls for punishment or honour."
        if others
        else "",
    )
    return Card(body or "There was nobody left to profile.", "The profiles are filed", Colour.STONE)
