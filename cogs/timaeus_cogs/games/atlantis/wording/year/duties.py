"""The line on My turn, and the controls, for each thing that someone can owe or be threatened by."""

from timaeus_cogs.games.atlantis import controls
from timaeus_cogs.games.atlantis.lookups import (
    abilities_of,
    active_sheet,
    acts_in_secret,
    dice_in,
    own_sheet,
    sheet_named,
    still_open,
)
from timaeus_cogs.games.atlantis.wording.tasks.cards import effective_skill, in_brief, kind_name
from timaeus_cogs.games.atlantis.wording.tasks.orders import order_line
from timaeus_cogs.games.atlantis.wording.tasks.queue import ruling_buttons
from timaeus_cogs.games.atlantis.wording.world.notices import FALLS, proposed
from timaeus_cogs.ui.text.markup import as_typed, bold, phrase, plain
from timaeus_cogs.ui.widgets.rows import Control
from timaeus_cogs.wording.my_turn import BRIEFING, Agenda, list_duty
from timaeus_cogs.wording.posts import STAND_IN, START
from timaeus_rules.atlantis.actions import KINDS, RESIST_ENGINE
from timaeus_rules.atlantis.commands.tasks.requests import MOST_OPEN_TASKS
from timaeus_rules.atlantis.commands.year.quiet import MOST_QUIET_YEARS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.tasks.cards import Wait
from timaeus_rules.atlantis.tasks.verdicts import MODERATE
from timaeus_rules.atlantis.views import Sheet, View
from timaeus_rules.atlantis.year import duties
from timaeus_rules.atlantis.year.proposals import shown
from timaeus_rules.core.duties import Duty, Urgency
from timaeus_rules.core.seats import present
from timaeus_rules.parsing.dice import write_dice
from timaeus_rules.parsing.text import counted, listing

_MOST_COLONIES = 5


def _or_switch(agenda: Agenda[View], duty: duties.CharacterDuty, control: Control) -> Control:
    """Return the control, or a button to switch to the duty's character, since forms are for the active character."""
    active = active_sheet(agenda.campaign)
    if active and active.name == duty.name:
        return control
    return agenda.button(controls.SWITCH, duty.character, label=f"Play {duty.name}")


def ask_for_roll(agenda: Agenda[View]) -> Control | None:
    """Return the button that asks for a roll, unless the viewer has too many tasks open."""
    has_room = sum(card.seat == agenda.campaign.seat.id for card in agenda.campaign.view.tasks) < MOST_OPEN_TASKS
    return agenda.button(controls.ASK_FOR_ROLL) if has_room else None


def against_age(agenda: Agenda[View]) -> list[Control]:
    """Return the ways in which the active character can roll against age: by one tap if that would help, or by form."""
    view = agenda.campaign.view
    one_tap = [agenda.button(controls.STAY_HEALTHY, view.year)] if view.remedy else []
    return [*one_tap, agenda.button(controls.AGING)]


def _takes_one_tap(agenda: Agenda[View], duty: Duty, number: int = 0) -> bool:
    """Say whether to offer the bot's choice of dice. Only the first duty of a kind has it, which leads on."""
    first = next((each for each in agenda.campaign.duties if type(each) is type(duty)), None)
    return duty == first and any(pool.size for pool in agenda.campaign.view.spare_pools(number).values())


def action_menu(agenda: Agenda[View], sheet: Sheet, placeholder: str = "", *, sealed: bool = False) -> Control:
    """Return a menu of the kinds of action that are open. A secret one cannot be of every kind."""
    campaign = agenda.campaign
    secret = sealed or (campaign.scene and campaign.scene.private) or acts_in_secret(campaign.view, sheet.name)
    keys = (
        key
        for key in campaign.view.open_actions(sheet.name)
        if not (secret and (KINDS[key].sweeping or KINDS[key].always_routine or KINDS[key].on_show))
    )
    menu = (controls.DECLARE_SEALED if sealed else controls.DECLARE).menu(
        campaign.id, {key: kind_name(key) for key in keys}
    )
    for option in menu.options:
        option.description = KINDS[option.value].about
        if option.value == RESIST_ENGINE.key and (forces := campaign.view.rise_difficulties()):
            easiest = min(forces.values())
            best = max((each.level for each in abilities_of(sheet)), default=0)
            if easiest > best:
                option.description = f"A long shot: the difficulty is at least {easiest}, and your best skill is {best}"
    menu.placeholder = placeholder or menu.placeholder
    return menu


@list_duty.register
def _start(duty: duties.StartPlay, agenda: Agenda[View]) -> None:
    campaign = agenda.campaign
    players = [campaign.seats[seat] for seat in present(campaign.seats) if not campaign.seats[seat].gm]
    lacking = listing(plain(seat.name) for seat in players if campaign.view.sheet_of(seat.id) is None)
    so_far = f"No character yet: {lacking}." if lacking else "Everyone has." if players else "Nobody has joined yet."
    agenda.owe(f"🚩 Start play once your players have joined and made their characters. {so_far}", agenda.button(START))
    agenda.note("New to this game? `/rules topic:setting` has its world, and `/rules topic:GM` has your part in it.")
    agenda.note("For deadlines at an hour that suits the table, set `usual-hour` with `/campaign set`.")


@list_duty.register
def _make_character(duty: duties.MakeCharacter, agenda: Agenda[View]) -> None:
    view = agenda.campaign.view
    if view.phase is Phase.SETUP or not view.forebears:
        line = f"👤 First, make your {'character' if view.arc.fall else 'philosopher king'}."
    else:
        line = "👤 Make a new character."
    agenda.owe(line, agenda.button(controls.NEW_CHARACTER))


@list_duty.register
def _sit_out(duty: duties.SitOut, agenda: Agenda[View]) -> None:
    agenda.note(f"🕯️ You can make a new character once the actions of year {duty.until} have been rolled.")


@list_duty.register
def _name_motivation(duty: duties.NameMotivation, agenda: Agenda[View]) -> None:
    sheet = own_sheet(agenda.campaign)
    dice = f"your {sheet.starting_dice} starting dice, and those" if sheet.starting_dice else "the dice"
    agenda.owe(
        f"💭 Say what drives {plain(sheet.name)}. A motivation holds {dice} that the others give you for it.",
        agenda.button(controls.ADD_MOTIVATION),
    )


@list_duty.register
def _come_back(duty: duties.ComeBack, agenda: Agenda[View]) -> None:
    agenda.owe(
        "💤 You have handed nothing in for two years, so you are not waited for or pinged.",
        agenda.button(controls.COME_BACK),
    )


@list_duty.register
def _defend(duty: duties.Defend, agenda: Agenda[View]) -> None:
    who = next((card.who for card in agenda.campaign.view.tasks if card.number == duty.number), "Someone unseen")
    threat = f"⚠️ **{plain(who)} would kill {plain(duty.name)}**, in action #{duty.number}."
    if duty.defence is not None:
        agenda.owe(f"{threat} You resist in #{duty.defence}, and need the higher successful total.")
    elif duty.urgency is Urgency.THREAT:
        resist = agenda.button(controls.RESIST, duty.number, label=f"Resist #{duty.number}")
        agenda.owe(f"{threat} Resist with a roll of your own.", _or_switch(agenda, duty, resist))
    else:
        agenda.owe(f"{threat} The GM has let it go ahead without your roll.")


@list_duty.register
def _settle_attempt(duty: duties.SettleAttempt, agenda: Agenda[View]) -> None:
    card, seats = still_open(agenda.campaign, duty.number), agenda.campaign.seats
    ways = (
        f"Resist for them with `/gm roll against:{card.number}`"
        if duty.victim_seat is None
        else f"Wait for {plain(seats[duty.victim_seat].name)}"
    )
    agenda.owe(
        f"🗡️ The actions cannot be rolled until {plain(card.aim)} has resisted {plain(card.who)}'s attempt on their "
        f"life, #{card.number}. {ways}, or let it go ahead unresisted.",
        agenda.button(controls.WAIVE, card.number, label=f"Let #{card.number} go ahead"),
    )


@list_duty.register
def _flee(duty: duties.Flee, agenda: Agenda[View]) -> None:
    doom = f"{plain(duty.name)} is still in Atlantis, and will {FALLS[duty.fall].doom} when the year closes"
    ways = [
        agenda.button(controls.FLEE, duty.character, colony, label=f"{duty.name} flees to {name}")
        for colony, name in duty.colonies[:_MOST_COLONIES]
    ]
    if ways:
        agenda.owe(f"{'⚠️' if duty.fall.is_deadly else '🧭'} **{doom}**, unless they flee to a colony.", *ways)
    elif not duty.fall.is_deadly:
        agenda.note(f"🧭 {doom}.")
    elif agenda.campaign.seat.gm or agenda.campaign.seat.stands_in:
        spare = agenda.button(controls.SPARE, duty.character, label=f"Let {duty.name} escape")
        agenda.owe(f"⚠️ **{doom}.** There is no colony to flee to, but you can let them escape into the wilds.", spare)
    else:
        agenda.owe(f"⚠️ **{doom}.** There is no colony to flee to. Only the GM can let them escape, so make your case.")


@list_duty.register
def _forfeit(duty: duties.Forfeit, agenda: Agenda[View]) -> None:
    forfeit = f"⌛ **{plain(duty.name)}'s life is forfeit.**"
    if duty.decides:
        end = agenda.button(controls.END_LIFE, duty.character, label=f"Let {duty.name} die")
        agenda.note(f"{forfeit} You choose when death comes.", end)
    else:
        agenda.owe(f"{forfeit} The GM chooses when death comes. The action **Introduce** brings in an heir.")


@list_duty.register
def _face_old_age(duty: duties.FaceOldAge, agenda: Agenda[View]) -> None:
    agenda.owe(
        f"⌛ When this year closes {plain(duty.name)} will **forfeit their life** (the GM then chooses when they "
        "die), unless a good roll against age prevents it.",
        *(_or_switch(agenda, duty, each) for each in against_age(agenda)),
    )


@list_duty.register
def _choose_dice(duty: duties.ChooseDice, agenda: Agenda[View]) -> None:
    card = still_open(agenda.campaign, duty.number)
    if duty.short:
        trouble = "The dice that you chose are no longer all there, so it cannot be rolled."
    elif duty.out_of_reach is not None:
        dice = write_dice(dice_in(card))
        known = "its difficulty of" if card.difficulty is not None else "a difficulty of"
        trouble = f"With {dice}, it cannot succeed at {known} {duty.out_of_reach}."
    else:
        trouble = f"It needs dice, or it will {'be rolled with none' if card.is_action else 'lapse'}."
    likeliest = agenda.button(controls.LIKELIEST_DICE, card.number, label=f"Likeliest dice for #{card.number}")
    agenda.owe(
        f"🎲 {'🔒 ' * card.secret}#{card.number} *{in_brief(card.what).rstrip('.')}*. {trouble}",
        agenda.button(controls.SUGGEST_DICE, card.number, label=f"Dice for #{card.number}"),
        likeliest if card.seat == duty.seat and _takes_one_tap(agenda, duty, card.number) else None,
    )


@list_duty.register
def _hand_in(duty: duties.HandIn, agenda: Agenda[View]) -> None:
    view = agenda.campaign.view
    sheet = sheet_named(view, duty.name)
    otherwise = f" Or your standing order is followed: {order_line(view.orders[duty.name])}" if duty.has_order else ""
    agenda.owe(
        f"⚒️ Hand in {plain(duty.name)}'s action, the one great deed of their year.{otherwise}",
        _or_switch(agenda, duty, action_menu(agenda, sheet)),
    )


@list_duty.register
def _keep_cover(duty: duties.KeepCover, agenda: Agenda[View]) -> None:
    agenda.note(
        f"🔒 {plain(duty.name)}'s action is a secret, so the board and the reminders treat you as if you had "
        "handed none in."
    )


@list_duty.register
def _meet_roll(duty: duties.MeetRoll, agenda: Agenda[View]) -> None:
    roll = agenda.button(controls.MEET, duty.challenge, label=f"Roll: {duty.what}")
    for_me = agenda.button(controls.JUST_ROLL, duty.challenge, label=f"Roll for me: {duty.what}")
    ways = (roll, for_me) if _takes_one_tap(agenda, duty) else (roll,)
    line = f"⚡ The GM offers {plain(duty.name)} a roll: {phrase(duty.what)}"
    agenda.owe(line, *(_or_switch(agenda, duty, each) for each in ways))


@list_duty.register
def _play_scene(duty: duties.PlayScene, agenda: Agenda[View]) -> None:
    agenda.owe(
        f"⚖️ Write what your character does in the turning point, and ask for the rolls that it needs. "
        f"At stake: {in_brief(agenda.campaign.view.stake)}",
        ask_for_roll(agenda),
    )


@list_duty.register
def _write_vignette(duty: duties.WriteVignette, agenda: Agenda[View]) -> None:
    agenda.owe(
        f"🖋️ Open year {agenda.campaign.view.year} with a vignette: a few sentences that set the scene.",
        agenda.button(controls.TELL_VIGNETTE),
    )


@list_duty.register
def _write_report(duty: duties.WriteReport, agenda: Agenda[View]) -> None:
    line = "📜 Report what happens in the world this year."
    if agenda.campaign.seat.gm:
        report = agenda.button(controls.TELL_REPORT, highlighted=False)
        agenda.owe(f"{line} Your **Briefing** has three things that could.", agenda.button(BRIEFING), report)
    else:
        agenda.owe(line, agenda.button(controls.TELL_REPORT))
    if duty.may_be_quiet:
        spans = {str(years): counted(years, "year") for years in range(1, MOST_QUIET_YEARS + 1)}
        agenda.offer(agenda.menu(controls.PREVIEW_QUIET, spans))


@list_duty.register
def _give_ruling(duty: duties.GiveRuling, agenda: Agenda[View]) -> None:
    card = still_open(agenda.campaign, duty.number)
    line = f"⚖️ Rule on {'🔒 ' * card.secret}#{card.number}, {plain(card.who)}: {in_brief(card.what)}"
    if Wait.NOD in card.waits:
        line = f"⚖️ Allow or amend the modifiers of #{card.number}, {plain(card.who)}. {effective_skill(card)}."
    if duty.barred:
        agenda.note(
            f"🔒 You cannot rule on #{card.number}, since you have a secret part in it. The others do not know."
        )
    elif duty.urgency is Urgency.OWED and (card.is_action or card.resists):
        agenda.note(f"{line} *It can wait until the hand-ins are done.*", *ruling_buttons(agenda.campaign.id, card))
    else:
        agenda.owe(line, *ruling_buttons(agenda.campaign.id, card))


@list_duty.register
def _stand_in_to_rule(duty: duties.StandInToRule, agenda: Agenda[View]) -> None:
    line = (
        f"⚖️ #{duty.number} needs a ruling that no stand-in may give. Take a share of the chores to give it, and stop "
        f"when you like. Once it has held up play for two days, its difficulty is {MODERATE}."
    )
    (agenda.note if duty.urgency is Urgency.OWED else agenda.owe)(line, agenda.button(STAND_IN))


@list_duty.register
def _do_without_ruling(duty: duties.DoWithoutRuling, agenda: Agenda[View]) -> None:
    card = still_open(agenda.campaign, duty.number)
    way = "Reveal it, so that they can, or withdraw it" if card.sealed else "Withdraw it, and ask again in the channel"
    agenda.owe(
        f"🔒 #{card.number} needs a ruling, and the GM's stand-ins may not see it: {in_brief(card.what).rstrip('.')}. "
        f"{way}. Once it has held up play for two days, it is withdrawn for you.",
        agenda.button(controls.UNSEAL, card.number, label=f"Reveal #{card.number}") if card.sealed else None,
        agenda.button(controls.WITHDRAW, card.number, label=f"Withdraw #{card.number}"),
    )


@list_duty.register
def _write_outcome(duty: duties.WriteOutcome, agenda: Agenda[View]) -> None:
    view = agenda.campaign.view
    subject = "It" if duty.year == view.year else f"Year {duty.year}"
    results = ("won", "lost") if duty.year in view.effects else ()
    ways = [agenda.button(controls.TELL_RESULT, duty.year, each, label=f"{subject} was {each}") for each in results]
    if duty.year != view.year:
        tell = agenda.button(controls.TELL_OUTCOME, duty.year, label=f"Tell the outcome of year {duty.year}")
        agenda.note(
            f"⚖️ The turning point of year {duty.year} has no outcome yet: {in_brief(duty.stake)}", *(ways or [tell])
        )
    else:
        when = "Once it has been played, tell" if view.phase is Phase.TURNING_POINT else "Tell"
        tell = agenda.button(controls.TELL_OUTCOME, duty.year)
        agenda.owe(f"⚖️ {when} how the turning point came out.", *(ways or [tell]))


@list_duty.register
def _close(duty: duties.Close, agenda: Agenda[View]) -> None:
    agenda.owe("🍂 Look over what the close will do, and close the year.", agenda.button(controls.PREVIEW))


@list_duty.register
def _answer_proposal(duty: duties.AnswerProposal, agenda: Agenda[View]) -> None:
    proposal, seats = duty.proposal, agenda.campaign.seats
    agenda.owe(
        f"🤝 {bold(seats[proposal.by].name)} proposes: {as_typed(proposed(shown(proposal), seats))}",
        agenda.button(controls.AGREE, proposal.id),
        agenda.button(controls.OBJECT, proposal.id),
    )


@list_duty.register
def _carry_proposal(duty: duties.CarryProposal, agenda: Agenda[View]) -> None:
    seats = agenda.campaign.seats
    silent = listing(plain(seats[seat].name) for seat in duty.silent)
    agenda.note(
        f"🤝 A proposal waits for {silent}, and you can carry it without them: "
        + as_typed(proposed(shown(duty.proposal), seats)),
        agenda.button(controls.CARRY, duty.proposal.id, label="Carry it"),
    )


@list_duty.register
def _write_eulogy(duty: duties.WriteEulogy, agenda: Agenda[View]) -> None:
    agenda.owe("🕯️ If you wish, give the world a eulogy: what should be remembered?", agenda.button(controls.EULOGY))
