"""How each duty is put on My turn, with the controls that see to it."""

from timaeus_cogs.games.drives import controls
from timaeus_cogs.games.drives.lookups import can_call
from timaeus_cogs.games.drives.wording.board import EXCERPT
from timaeus_cogs.games.drives.wording.checks import add_label, odds_line, target
from timaeus_cogs.ui.text.markup import bold_phrase, phrase, plain
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_cogs.wording.my_turn import Agenda, list_duty
from timaeus_cogs.wording.posts import START
from timaeus_rules.drives.play import duties
from timaeus_rules.drives.play.attempts import as_called
from timaeus_rules.drives.views import View
from timaeus_rules.parsing.text import counted


@list_duty.register(duties.Starting)
def _starting(duty: duties.Starting, agenda: Agenda[View]) -> None:
    agenda.owe(
        "📣 Players press **Join** and make a character each. When they have, start play. To change how harm, growth "
        "or luck works, use `/campaign set`.",
        agenda.button(START),
    )


@list_duty.register(duties.Narrating)
def _narrating(duty: duties.Narrating, agenda: Agenda[View]) -> None:
    agenda.owe(
        "📣 Tell the story in the channel, and call for a check when something could go wrong.",
        agenda.button(controls.NEW_CALL if can_call(agenda.campaign) else controls.NEW_CHAPTER),
    )


@list_duty.register(duties.Creating)
def _creating(duty: duties.Creating, agenda: Agenda[View]) -> None:
    agenda.owe(
        "👤 Make your character: three drives that move them, four attributes, and traits of your own invention.",
        agenda.button(controls.NEW_CHARACTER),
    )


@list_duty.register(duties.Answering)
def _answering(duty: duties.Answering, agenda: Agenda[View]) -> None:
    view, call, asked = agenda.campaign.view, duty.call, duty.asked
    owed = [each for each in agenda.campaign.duties if isinstance(each, duties.Answering)]
    dice, tag = as_called(view, call, asked).dice, f" ({owed.index(duty) + 1})" * (len(owed) > 1)
    add = add_label(call, has_luck=view.has_luck(asked.character))
    agenda.owe(
        lines(
            f"{'⚠️' if call.save else '🎲'}{'🔒' * call.room.is_secret}{tag} {bold_phrase(call.what, EXCERPT)}",
            f"{plain(asked.who)}: {' · '.join(map(target, dice))} · *{odds_line(dice)}*",
            "This is a save: if it fails, the GM names the harm that you suffer." if call.save else "",
        ),
        agenda.button(controls.ANSWER, call.id, asked.character, label=f"Roll{tag}"),
        agenda.button(controls.ADD_TO_ANSWER, call.id, asked.character, label=f"{add}{tag}") if add else None,
    )


@list_duty.register(duties.Naming)
def _naming(duty: duties.Naming, agenda: Agenda[View]) -> None:
    save = duty.save
    agenda.owe(
        f"🩹 Say what {plain(save.who)} suffers for failing {save.named('save')}: {phrase(save.what, EXCERPT)}",
        agenda.button(controls.NAME_EFFECT, save.character, save.number, label=f"Name the effect of {save.named()}"),
    )


@list_duty.register(duties.Approving)
def _approving(duty: duties.Approving, agenda: Agenda[View]) -> None:
    character = duty.character
    agenda.owe(
        f"👤 {plain(character.name)} asks to join at level {character.level}.",
        agenda.button(controls.APPROVE, character.id, label=f"Approve {character.name}"),
        agenda.button(controls.TURN_DOWN, character.id, label=f"Turn down {character.name}"),
    )


@list_duty.register(duties.Training)
def _training(duty: duties.Training, agenda: Agenda[View]) -> None:
    character = duty.character
    agenda.owe(
        f"⭐ {plain(character.name)} is in training. Say when that is done.",
        agenda.button(controls.TRAINED, character.id, label=f"{character.name} has trained"),
    )


@list_duty.register(duties.Spending)
def _spending(duty: duties.Spending, agenda: Agenda[View]) -> None:
    character, several = duty.character, len(agenda.campaign.view.characters_of(duty.seat)) > 1
    agenda.owe(
        f"⭐ {plain(character.name)} has {counted(character.points, 'trait point')} to spend. "
        "A point raises a trait by 1, or starts a new one.",
        agenda.button(controls.SPEND_POINT, character.id, label=f"Spend {character.name}'s point" * several),
    )


@list_duty.register(duties.Down)
def _down(duty: duties.Down, agenda: Agenda[View]) -> None:
    character = duty.character
    down = f"💥 {plain(character.name)} is down, with no hit points left."
    if character.seat == duty.seat and not agenda.campaign.seat.gm:
        agenda.owe(f"{down} The GM says what follows, and you can say in the channel what you hope for.")
        return
    agenda.owe(
        f"{down} Say what follows: they may be healed, suffer a lasting effect, or leave the story.",
        agenda.button(controls.HEAL),
        agenda.button(controls.NAME_EFFECT, character.id, label=f"Say what {character.name} suffers"),
        agenda.button(controls.RETIRE, character.id, label=f"Retire {character.name}")
        if agenda.campaign.seat.gm
        else None,
    )
