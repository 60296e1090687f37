"""My turn: what someone owes or may do now, with a button for each."""

from dataclasses import replace

from timaeus_cogs.asks import Ask
from timaeus_cogs.cards import Card, lines, paragraphs
from timaeus_cogs.cities import controls
from timaeus_cogs.cities.agendas import Agenda, list_the_dying, soldier_options
from timaeus_cogs.cities.duties import list_duties
from timaeus_cogs.cities.wording.endgame import SIDES
from timaeus_cogs.cities.wording.missions import TAKINGS, TERMS, ready_buttons
from timaeus_cogs.cities.wording.rolls import GAINS, USES, meaning, move_name, sum_of
from timaeus_cogs.cities.wording.sheets import for_your_eyes, summary
from timaeus_cogs.markup import bold, plain, when
from timaeus_cogs.wording import BACK, NOT_READY
from timaeus_rules.cities import uses
from timaeus_rules.cities.commands.reviews import needs_roll
from timaeus_rules.cities.dossiers import Direction
from timaeus_rules.cities.game import CITIES
from timaeus_rules.cities.rolls import Grade
from timaeus_rules.cities.soldiers import Condition
from timaeus_rules.cities.state import OPEN_PLAY, PERSUADING, Cause, CitiesCommand, EndGame, Phase
from timaeus_rules.cities.views import Own, View
from timaeus_rules.text import listing, shorten
from timaeus_service.sight import Sight

_BRIEF = 80
_MOST_BALLOTS = 4
WAYS = {Direction.UP: "Up, to the City", Direction.DOWN: "Down, to revolution"}


async def go_on(ask: Ask, command: CitiesCommand, said: str = "") -> None:
    """Play a command, and answer with what is left to do."""
    await ask.answer_last()
    await ask.say(replace(my_turn(await ask.play(CITIES, command)).after(said), title="My turn"))


def my_turn(sight: Sight[View]) -> Card:
    view, agenda = sight.view, Agenda(sight)
    if view.phase is Phase.ENDED:
        return Card(paragraphs("The story has ended. `/campaign export` keeps it.", for_your_eyes(view)))
    if view.files:
        list_duties(agenda, view.files)
    elif view.own:
        _soldier(agenda, view.own)
    elif view.endgame:
        agenda.notes.append("You have no soldier in the EndGame, and can only watch.")
    else:
        agenda.owed.append("✉️ Name your soldier, and seal a wish in your envelope.")
        agenda.offer(controls.ENLIST)
    if sight.seat.away:
        agenda.notes.append("💤 You are away, and not waited for.")
        agenda.offer(BACK)
    clock = bold(sight.window.title) + (f" ends {when(sight.due_at)}." if sight.due_at else "") if sight.window else ""
    foot = lines(summary(view.own.soldier) if view.own else "", for_your_eyes(view))
    body = paragraphs(clock, lines(*agenda.owed) or "✅ Nothing waits for you.", lines(*agenda.notes), foot)
    return Card(body, buttons=agenda.controls())


def _soldier(agenda: Agenda, own: Own) -> None:
    view = agenda.sight.view
    if own.wish is None and (view.endgame is None or view.phase in PERSUADING):
        agenda.owed.append(f"✉️ {plain(own.soldier.name)} has no envelope. Seal your wish in one.")
        agenda.offer(controls.ENLIST, label="Seal an envelope")
    if view.endgame:
        _endgame(agenda, own, view.endgame)
        return
    if in_private := _PRIVATE_WAITS.get(view.phase):
        in_private(agenda, own)
        _ready(agenda)
    list_the_dying(agenda)
    _gains(agenda, own)
    if view.phase in OPEN_PLAY:
        _moves(agenda, own)
        _stories(agenda, own)
        _ventures(agenda, own)
    if own.may_call and view.phase in OPEN_PLAY:
        agenda.notes.append("🚩 You have gone far enough to call the EndGame, whenever you choose.")
        agenda.offer(controls.WEIGH_ENDGAME)
    if own.may_request:
        agenda.menu(controls.REQUEST, soldier_options(view))
    if not any(own.soldier.stats.values()) and view.phase in (Phase.SETUP, Phase.MISSION):
        agenda.notes.append("✏️ Your stats are all 0. Set them as your table has agreed.")
        agenda.offer(controls.EDIT_SHEET)
    agenda.offer(controls.SHEET)


def _ready(agenda: Agenda) -> None:
    sight = agenda.sight
    if sight.is_ready:
        agenda.notes.append("✅ You are Ready.")
        agenda.offer(NOT_READY)
    elif sight.window and not sight.seat.away:
        agenda.owed.append("👍 Press **Ready** when you are done. That is all that the others see.")
        agenda.buttons += ready_buttons(sight.campaign_id, sight.view.phase, sight.window.key)


def _own_roll(agenda: Agenda, own: Own) -> None:
    if roll := own.answer.roll:
        agenda.owed += [sum_of(roll), meaning(roll)]
    if roll and not own.answer.accepted and roll.grade is not Grade.FULL:
        agenda.notes.append("🔁 A re-roll costs a Hope from the bag or, if there is none, adds a Despair.")
        agenda.offer(controls.REROLL_OWN, agenda.sight.view.wait)
        agenda.offer(controls.ACCEPT_OWN, agenda.sight.view.wait)


def _review(agenda: Agenda, own: Own) -> None:
    view, chosen = agenda.sight.view, own.answer.direction
    if chosen:
        agenda.owed.append("🔒 You stay put." if chosen is Direction.STAY else f"🔒 You go for a point {chosen}.")
    elif view.mission.outcome:
        agenda.owed.append(f"🔒 The mission was a {view.mission.outcome}. {TERMS[view.mission.outcome]}")
    _own_roll(agenda, own)
    for direction in () if own.answer.roll else (each for each in Direction if each is not chosen):
        if needs_roll(view.mission.outcome, direction):
            agenda.offer(controls.TRY, view.wait, direction, label=f"{WAYS[direction]} (roll)")
        else:
            agenda.offer(controls.ANSWER, view.wait, direction, label=WAYS.get(direction, ""))


def _ballot(agenda: Agenda, own: Own) -> None:
    view, votes = agenda.sight.view, own.answer.vouches
    others = [seat for seat in view.mission.subjects if seat != own.soldier.seat]
    for seat in others:
        line = {True: "You vouch for {}.", False: "You do not vouch for {}.", None: "Will you vouch for {}?"}
        agenda.owed.append("🗳️ " + line[votes.get(seat)].format(bold(view.soldiers[seat].name)))
    for seat in sorted(others, key=votes.__contains__)[:_MOST_BALLOTS]:
        for vouches, label in ((True, "Vouch for"), (False, "Do not vouch for")):
            if votes.get(seat) is not vouches:
                agenda.offer(controls.VOUCH, view.wait, seat, int(vouches), label=f"{label} {view.soldiers[seat].name}")
    if own.soldier.seat in view.mission.subjects:
        agenda.notes.append("🗂️ You are to be profiled. Your dice are thrown when the ballot ends.")


def _profiling(agenda: Agenda, own: Own) -> None:
    answer = own.answer
    _own_roll(agenda, own)
    if answer.roll and answer.roll.grade is Grade.FULL:
        agenda.owed.append(f"🔒 As it stands, the GM learns {'your Loyalty' if answer.discloses else 'nothing'}.")
        label = "Show nothing" if answer.discloses else "Show my Loyalty"
        agenda.offer(controls.DISCLOSE, agenda.sight.view.wait, int(not answer.discloses), label=label)


def _downtime(agenda: Agenda, own: Own) -> None:
    if own.answer.direction:
        agenda.notes.append(f"🔒 You have moved a point {own.answer.direction} in this downtime.")
        return
    agenda.owed.append("🔒 You may move your Loyalty one point.")
    for direction, label in WAYS.items():
        agenda.offer(controls.SHIFT, agenda.sight.view.wait, direction, label=label)


_PRIVATE_WAITS = {Phase.REVIEW: _review, Phase.BALLOT: _ballot, Phase.PROFILING: _profiling, Phase.DOWNTIME: _downtime}


def _gains(agenda: Agenda, own: Own) -> None:
    if held := own.soldier.gains:
        named = (GAINS[gain] + f" ×{held.count(gain)}" * (held.count(gain) > 1) for gain in dict.fromkeys(held))
        agenda.owed.append(f"✨ Yours to spend before the next mission: {listing(named)}.")
        options = {use.value: f"{GAINS[gain]}: {USES[use]}" for gain in dict.fromkeys(held) for use in uses.USES[gain]}
        agenda.menu(controls.SPEND, options)


def _moves(agenda: Agenda, own: Own) -> None:
    soldier, last = own.soldier, agenda.sight.view.last_roll
    if soldier.called_to:
        what = plain(shorten(soldier.called_to.what, _BRIEF))
        agenda.owed.append(f"📣 Roll {bold(move_name(soldier.called_to))}" + (f": {what}" if what else "."))
        agenda.offer(controls.ROLL_CALLED, soldier.seat)
    if last and last.roll.seat == soldier.seat:
        agenda.notes.append(lines(sum_of(last.roll), "A re-roll costs a Hope or, if there is none, adds a Despair."))
        agenda.offer(controls.ACCEPT, last.number)
        agenda.offer(controls.REROLL, last.number)
    if soldier.condition is Condition.STANDING:
        agenda.offer(controls.MOVE)


def _stories(agenda: Agenda, own: Own) -> None:
    mission, soldier = agenda.sight.view.mission, own.soldier
    if not soldier.had_moment:
        agenda.offer(controls.MOMENT)
    for moment in mission.moments:
        if moment.seat == soldier.seat:
            agenda.notes.append("🖋️ Your Moment is rolled when everyone finds it better than the last, or you say so.")
            agenda.offer(controls.ROLL_MOMENT, moment.id, label="Roll my Moment")
        elif soldier.seat not in moment.admirers:
            agenda.notes.append(f"🖋️ Is {plain(moment.who)}'s Moment better than the last?")
            agenda.offer(controls.ADMIRE, moment.id, label=f"{shorten(moment.who, 20)}'s is better")
    if mission.scenes and not soldier.took_scene:
        scene = mission.scenes[-1]
        hope, despair = (plain(shorten(" ".join(text.split()), _BRIEF)) for text in (scene.hope, scene.despair))
        agenda.notes.append(lines("A scene is on offer.", f"🕯️ {hope}", f"🌑 {despair}"))
        for telling, label in TAKINGS.items():
            agenda.offer(controls.TAKE_SCENE, scene.id, telling, label=label)


def _ventures(agenda: Agenda, own: Own) -> None:
    view = agenda.sight.view
    possible = {Cause.FUNERAL: bool(view.unmourned), Cause.CHARITY: True, Cause.DEVICE: view.settings.workshop}
    for cause in (each for each in Cause if view.settings.more_hope and possible[each]):
        venture = next((each for each in view.mission.ventures if each.cause is cause), None)
        others = (seat for seat in view.soldiers if agenda.sight.seats[seat].present)
        if venture is None:
            agenda.offer(controls.VENTURE, cause, label=f"Propose a {cause}")
        elif own.soldier.seat not in venture.agreed:
            agenda.notes.append(f"🤝 A {cause} waits for you to agree.")
            agenda.offer(controls.VENTURE, cause, venture.id, label=f"Agree to the {cause}")
        elif all(seat in venture.agreed or agenda.sight.seats[seat].away for seat in others):
            agenda.offer(controls.VENTURE, cause, venture.id, label=f"Go ahead with the {cause}")


def _endgame(agenda: Agenda, own: Own, endgame: EndGame) -> None:
    view, seat = agenda.sight.view, own.soldier.seat
    side = endgame.sides.get(seat)
    agenda.notes.append(f"You stand for {SIDES[side]}." if side else "You are uncommitted. To end at 7 is death.")
    if seat not in view.deciding:
        return
    speaker, target = endgame.names[endgame.speaker], endgame.names[endgame.target or seat]
    question, choices = {
        Phase.PERSUASION: (
            "Move your own Loyalty a point toward your side's end, or roll History at someone uncommitted.",
            {"steel": "Steel myself", "pass": "Pass"},
        ),
        Phase.MERCY: (
            f"Move {bold(target)} a point your way, or purge them from the game for 1 Despair.",
            {"sway": "Sway", "purge": "Purge"},
        ),
        Phase.RECOIL: (
            f"You may move a point away from {bold(speaker)}. Nobody is told, unless it makes you declare.",
            {"recoil": "Move away", "stay": "Stay put"},
        ),
        Phase.ENVELOPES: (
            "You may cross over, for 1 Despair. Your Hope then counts for the winners.",
            {"cross": "Cross over", "remain": "Stand with the losers"},
        ),
    }[view.phase]
    agenda.owed.append(f"🚩 {question}")
    for choice, label in choices.items():
        agenda.offer(controls.CHOOSE, view.wait, choice, label=label)
    if view.phase is Phase.PERSUASION:
        open_minds = {str(each) for each in endgame.names if each not in endgame.sides}
        agenda.menu(controls.PERSUADE, {k: v for k, v in soldier_options(view).items() if k in open_minds}, view.wait)
