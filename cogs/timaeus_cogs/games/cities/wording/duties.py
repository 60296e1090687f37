"""How each duty is put on My turn, with the controls that see to it."""

from timaeus_cogs.games.cities import controls
from timaeus_cogs.games.cities.wording.missions import COSTS, scene_choices
from timaeus_cogs.games.cities.wording.rolls import GAINS, USES, move_name
from timaeus_cogs.ui.text.markup import bold, phrase, plain
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_cogs.wording.my_turn import BRIEFING, Agenda, list_duty
from timaeus_cogs.wording.posts import START
from timaeus_rules.cities.model.uses import PAID_WITH
from timaeus_rules.cities.play import duties
from timaeus_rules.cities.state import Mood, Outcome
from timaeus_rules.cities.views import Own, View
from timaeus_rules.core.seats import present
from timaeus_rules.parsing.text import listing, shorten

EXCERPT = 80


def own_of(agenda: Agenda[View]) -> Own:
    assert agenda.campaign.view.own is not None
    return agenda.campaign.view.own


@list_duty.register(duties.Starting)
def _starting(duty: duties.Starting, agenda: Agenda[View]) -> None:
    seats, soldiers = agenda.campaign.seats, agenda.campaign.view.soldiers
    enlisted = listing(map(plain, agenda.campaign.view.names))
    late = listing(plain(seats[seat].name) for seat in present(seats) if not seats[seat].gm and seat not in soldiers)
    line = lines(
        "📣 Players press **Join** and enlist a soldier each. When they have, start the first mission.",
        f"Enlisted so far: {enlisted}." if enlisted else "Nobody has enlisted yet.",
        late and f"Still without a soldier: {late}. They can enlist later, too.",
    )
    agenda.owe(line, agenda.button(START))


@list_duty.register(duties.Leading)
def _leading(duty: duties.Leading, agenda: Agenda[View]) -> None:
    outcomes, is_gm = {each.value: f"It was a {each}" for each in Outcome}, agenda.campaign.seat.gm
    agenda.owe(
        "📣 Tell the mission in the channel, and call for a move when something could go wrong. When the mission is "
        "over, say how it went." + " Your **Briefing** has missions and scenes to start from." * is_gm,
        agenda.button(BRIEFING) if is_gm else None,
        agenda.menu(controls.REVIEW, outcomes, agenda.campaign.view.wait),
    )


@list_duty.register(duties.Regrouping)
def _regrouping(duty: duties.Regrouping, agenda: Agenda[View]) -> None:
    view = agenda.campaign.view
    onward = agenda.button(controls.END_WAIT, view.wait, label="Next mission")
    if view.squad:
        line = (
            "📣 Call a downtime, in which each soldier may move their Loyalty, or go straight on to the next mission."
        )
        agenda.owe(line, agenda.button(controls.DOWNTIME, view.wait), onward)
    else:
        agenda.owe("📣 Nobody has a soldier now. Go on to the next mission when you are ready.", onward)


@list_duty.register(duties.Offering)
def _offering(duty: duties.Offering, agenda: Agenda[View]) -> None:
    line = "🖋️ Offer this mission's paired scenes: one event, told once with hope and once with despair."
    agenda.owe(line, agenda.button(controls.OFFER_SCENE))


@list_duty.register(duties.Unsealing)
def _unsealing(duty: duties.Unsealing, agenda: Agenda[View]) -> None:
    agenda.owe(
        "🔒 Some player's secrets are still sealed from the import, so this wait cannot end by itself until they have "
        "come. If you end it first, their soldier counts as a newcomer.",
        agenda.button(controls.END_WAIT, agenda.campaign.view.wait),
    )


@list_duty.register(duties.Honouring)
def _honouring(duty: duties.Honouring, agenda: Agenda[View]) -> None:
    soldier = duty.soldier
    agenda.owe(
        f"🎖️ {plain(soldier.name)}'s profile found them loyal, so they are due a promotion or an award.",
        agenda.button(controls.HONOUR, soldier.seat, label=f"Honour {soldier.name}"),
    )


@list_duty.register(duties.Waking)
def _waking(duty: duties.Waking, agenda: Agenda[View]) -> None:
    soldier = duty.soldier
    agenda.owe(
        f"💫 {plain(soldier.name)} is unconscious for the scene. Say when it is over, or they wake when play moves on.",
        agenda.button(controls.WAKE, soldier.seat, soldier.peril, label=f"{soldier.name} wakes"),
    )


@list_duty.register(duties.Enlisting)
def _enlisting(duty: duties.Enlisting, agenda: Agenda[View]) -> None:
    own = agenda.campaign.view.own
    first = f"{plain(own.soldier.name)} has no envelope. Seal one" if own else "Name your soldier, and seal an envelope"
    agenda.owe(
        f"✉️ {first} with your secret wish for how the story ends: in Revolution, or in Citizenship of the City.",
        agenda.button(controls.ENLIST, label="Seal an envelope" if own else ""),
    )


@list_duty.register(duties.Dying)
def _dying(duty: duties.Dying, agenda: Agenda[View]) -> None:
    view, soldier = agenda.campaign.view, duty.soldier
    is_own = soldier.seat == duty.seat
    can_refuse = Mood.HOPE in view.own.in_the_bag if view.own else bool(view.files and view.files.hope)
    way_out = (
        "Any soldier can refuse that death, for a Hope from the Future Bag."
        if can_refuse
        else "Refusing that death takes a Hope from the Future Bag, which has none. A Moment, a scene or a grant from "
        "the Commander can bring one."
    )
    arguments = soldier.seat, soldier.peril
    refuse = agenda.button(controls.REFUSE_DEATH, *arguments, label="" if is_own else f"Save {soldier.name}")
    die = agenda.button(controls.DIE, *arguments, label=f"Let {soldier.name} die")
    agenda.owe(
        f"🩸 {bold(soldier.name)} is dying. {way_out}",
        refuse if view.own and can_refuse else None,
        die if is_own or view.files else None,
    )


@list_duty.register(duties.Rolling)
def _rolling(duty: duties.Rolling, agenda: Agenda[View]) -> None:
    move, calls = duty.move, own_of(agenda).soldier.called_to
    what, tag = phrase(move.what, EXCERPT), f" ({calls.index(move) + 1})" * (len(calls) > 1)
    agenda.owe(
        f"{'🔒' if move.room.is_secret else '📣'}{tag} The Commander asks you to roll {bold(move_name(move))}"
        + (f": {what}" if what else "."),
        agenda.button(controls.ROLL_CALLED, duty.seat, move.call, label=f"Roll{tag}"),
    )


@list_duty.register(duties.Spending)
def _spending(duty: duties.Spending, agenda: Agenda[View]) -> None:
    own = own_of(agenda)
    held = own.soldier.gains
    named = (GAINS[gain] + f" ×{held.count(gain)}" * (held.count(gain) > 1) for gain in dict.fromkeys(held))
    options = {use.value: f"{GAINS[PAID_WITH[use]]}: {USES[use]}" for use in own.uses}
    agenda.owe(
        f"✨ You have gained this, to spend before the next mission: {listing(named)}.",
        agenda.menu(controls.SPEND, options, len(held)),
    )


@list_duty.register(duties.Judging)
def _judging(duty: duties.Judging, agenda: Agenda[View]) -> None:
    moment = duty.moment
    agenda.owe(
        f"🖋️ Is {plain(moment.who)}'s Moment better than the last? If everyone says so, its roll has +1.",
        agenda.button(controls.ADMIRE, moment.id, label=f"{shorten(moment.who, 20)}'s is better"),
    )


@list_duty.register(duties.Witnessing)
def _witnessing(duty: duties.Witnessing, agenda: Agenda[View]) -> None:
    scene, offered = duty.scene, scene_choices(can_banish=Mood.DESPAIR in own_of(agenda).in_the_bag)
    hope, despair = (phrase(text, EXCERPT) for text in (scene.hope, scene.despair))
    agenda.owe(
        lines("🖋️ One scene has been told twice. Choose how your soldier sees it.", f"🕯️ {hope}", f"🌑 {despair}"),
        *(agenda.button(controls.TAKE_SCENE, scene.id, telling, label=label) for telling, label in offered.items()),
    )


@list_duty.register(duties.Agreeing)
def _agreeing(duty: duties.Agreeing, agenda: Agenda[View]) -> None:
    cause = duty.venture.cause
    verb = "go ahead with" if duty.seat in duty.venture.agreed else "agree to"
    agenda.owe(
        f"🤝 The squad waits for you to {verb} a {cause}, which adds a Hope. {COSTS[cause]}",
        agenda.button(controls.VENTURE, cause, duty.venture.id, label=f"{verb.capitalize()} the {cause}"),
    )
