"""The `/cities` commands, which offer what My turn does to people who would rather type."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Choice
from discord.ext.commands import GroupCog

from timaeus_cogs.games.cities.commands import suggestions, when_usable
from timaeus_cogs.games.cities.forms import loyalty, missions, sheets
from timaeus_cogs.games.cities.my_turn import play
from timaeus_cogs.games.cities.wording.rolls import GAINS, USES
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_rules.cities.commands import fates, moves, profiles
from timaeus_rules.cities.commands.endgame import Persuade
from timaeus_rules.cities.commands.gains import Spend
from timaeus_rules.cities.commands.missions import CallDowntime
from timaeus_rules.cities.commands.moments import TellMoment
from timaeus_rules.cities.commands.reviews import AnswerReview
from timaeus_rules.cities.commands.scenes import TakeScene
from timaeus_rules.cities.commands.sheets import EditSheet, SetFact
from timaeus_rules.cities.events import Telling
from timaeus_rules.cities.model.dossiers import Direction
from timaeus_rules.cities.model.uses import PAID_WITH, Use
from timaeus_rules.cities.state import PERSUADING, STORY, Mood, Phase

_WHOSE = "Whose, if not your own"
_USES = [Choice(name=f"{GAINS[gain]}: {USES[use]}", value=use.value) for use, gain in PAID_WITH.items()]


@listed(subject="Missions")
class CitiesCog(Cog, GroupCog, group_name="cities", group_description="Fallen Cities"):
    @app_commands.command()
    @app_commands.describe(name="Your soldier's name", wish="Sealed until the EndGame, even from the GM")
    @listed(subject="Soldiers", when=lambda campaign: not campaign.seat.gm and campaign.view.phase is not Phase.ENDED)
    @answered
    async def soldier(self, request: Request, name: str, wish: Literal["revolution", "citizenship"]) -> None:
        """Enlist a soldier, and seal your wish in an envelope."""
        await sheets.enlist(request, name, wish)

    @app_commands.command()
    @app_commands.describe(soldier=_WHOSE)
    @app_commands.autocomplete(soldier=suggestions.soldiers)
    @listed(subject="Soldiers")
    @answered
    async def sheet(self, request: Request, soldier: str | None = None) -> None:
        """A soldier's sheet. Your own shows your secrets."""
        await sheets.show_sheet(request, soldier)

    @app_commands.command()
    @app_commands.describe(
        stats="Like: Heart 2, Face -1",
        notes="The whole table reads these: contacts, debts, obligations",
        soldier="GM: whose",
    )
    @app_commands.autocomplete(soldier=suggestions.soldiers)
    @listed(subject="Soldiers", when=when_usable.before_endgame)
    @answered
    async def edit(
        self, request: Request, stats: str | None = None, notes: str | None = None, soldier: str | None = None
    ) -> None:
        """Set your stats and notes, which the whole table can read. With no options, a form."""
        if stats or notes or soldier:
            await play(request, EditSheet(stats, notes, soldier), "The sheet is changed.")
        else:
            await sheets.open_editing(request)

    @app_commands.command(name="set")
    @app_commands.describe(what="Like: wounds, ammo", to="For a count, 3 sets it and +2 moves it", soldier="GM: whose")
    @app_commands.autocomplete(what=suggestions.facts, soldier=suggestions.soldiers)
    @listed(subject="Soldiers", when=when_usable.before_endgame)
    @answered
    async def set_(self, request: Request, what: str, to: str, soldier: str | None = None) -> None:
        """Change wounds, supplies or anything else on a sheet."""
        await play(request, SetFact(what, to, soldier), "The sheet is changed.")

    @app_commands.command()
    @app_commands.describe(
        stat="The stat to add",
        what="What you try",
        modifier="Forward, ongoing and tokens are added for you",
        heroic="On 13 or more it can bring a Hope token",
    )
    @app_commands.autocomplete(stat=suggestions.stats)
    @listed(when=when_usable.as_soldier())
    @answered
    async def move(self, request: Request, stat: str, what: str = "", modifier: int = 0, heroic: bool = False) -> None:
        """Roll 2d6 and a stat."""
        await play(request, moves.MakeMove(moves.Attempt(stat, what, modifier, heroic)), "It is rolled.")

    @app_commands.command()
    @listed(when=when_usable.has_open_roll)
    @answered
    async def reroll(self, request: Request) -> None:
        """Re-roll the last move, or your private roll. It costs a Hope, or else adds a Despair."""
        await play(request, moves.Reroll(), "It is re-rolled, and the new roll stands.")

    @app_commands.command()
    @listed(when=when_usable.has_open_roll)
    @answered
    async def accept(self, request: Request) -> None:
        """Let your last roll stand."""
        await play(request, moves.AcceptRoll(), "The roll stands.")

    @app_commands.command()
    @app_commands.describe(on="What it buys", soldier="For whom, if not yourself")
    @app_commands.choices(on=_USES)
    @app_commands.autocomplete(soldier=suggestions.soldiers)
    @listed(when=when_usable.before_endgame)
    @answered
    async def spend(self, request: Request, on: str, soldier: str | None = None) -> None:
        """Spend a Hope, or anything else that you have gained."""
        await play(request, Spend(Use(on), soldier), "It is spent.")

    @app_commands.command()
    @app_commands.describe(of="Its mood", text="Leave out to get a form", burn="Burn a Resource for +1")
    @listed(when=when_usable.as_soldier())
    @answered
    async def moment(
        self, request: Request, of: Literal["hope", "despair"], text: str = "", burn: bool = False
    ) -> None:
        """Tell your Moment for this mission."""
        if text:
            await play(request, TellMoment(Mood(of), text, burn), "Your Moment is told.")
        else:
            await missions.open_moment(request, Mood(of), burn)

    @app_commands.command()
    @app_commands.describe(take="Gain a Hope, banish a Despair, or gain a Despair")
    @listed(when=when_usable.as_soldier())
    @answered
    async def scene(self, request: Request, take: Telling) -> None:
        """Take one telling of the paired scenes."""
        await play(request, TakeScene(take), "You take the scene.")

    @app_commands.command()
    @app_commands.describe(cause="Each adds a Hope once everyone agrees")
    @listed(when=when_usable.as_soldier())
    @answered
    async def venture(self, request: Request, cause: Literal["funeral", "charity", "device"]) -> None:
        """Propose or agree to a funeral, a charity or a device."""
        await missions.join_venture(request, cause)

    @app_commands.command()
    @app_commands.describe(answer="Refusing costs a Hope from the bag", soldier=_WHOSE)
    @app_commands.autocomplete(soldier=suggestions.soldiers)
    @listed(subject="Soldiers", when=when_usable.before_endgame)
    @answered
    async def death(self, request: Request, answer: Literal["refuse", "accept"], soldier: str | None = None) -> None:
        """Refuse a dying soldier's death, or accept it."""
        if answer == "refuse":
            await play(request, fates.RefuseDeath(soldier), "Death is refused.")
        else:
            await play(request, fates.Die(soldier), "They are gone.")

    @app_commands.command(name="exit")
    @listed(subject="Soldiers", when=when_usable.as_soldier())
    @answered
    async def exit_(self, request: Request) -> None:
        """Write your soldier out of the game, in a form. You can then enlist another."""
        await missions.open_exit(request)

    @app_commands.command()
    @listed(when=when_usable.during(Phase.MISSION, Phase.BASE), chore=STORY)
    @answered
    async def downtime(self, request: Request) -> None:
        """GM: call a downtime, in which each player may move their Loyalty a point."""
        await play(request, CallDowntime(), "The downtime has begun.")

    @app_commands.command()
    @app_commands.describe(direction="Up is toward the City, and down toward revolution")
    @listed(when=when_usable.as_soldier(Phase.DOWNTIME))
    @answered
    async def shift(self, request: Request, direction: Literal["up", "down"]) -> None:
        """Move your Loyalty a point, in secret, once in a downtime."""
        await loyalty.shift(request, None, direction)

    @app_commands.command()
    @app_commands.describe(
        direction="Up is toward the City", push="+1 to a roll, for burning a Hope or making a Despair"
    )
    @listed(when=when_usable.as_soldier(Phase.REVIEW))
    @answered
    async def review(
        self, request: Request, direction: Literal["up", "down", "stay"], push: Literal["hope", "despair"] | None = None
    ) -> None:
        """Answer the mission review, in secret. It rolls at once if it must."""
        await play(request, AnswerReview(Direction(direction), Mood(push) if push else None))

    @app_commands.command()
    @app_commands.describe(soldier="Who is being profiled", vouch="False withholds it")
    @app_commands.autocomplete(soldier=suggestions.soldiers)
    @listed(when=when_usable.as_soldier(Phase.BALLOT))
    @answered
    async def vouch(self, request: Request, soldier: str, vouch: bool = True) -> None:
        """Vouch for a teammate, by secret ballot."""
        await play(request, profiles.Vouch(soldier, vouch))

    @app_commands.command()
    @app_commands.describe(what="What the GM learns")
    @listed(when=when_usable.as_soldier(Phase.PROFILING))
    @answered
    async def disclose(self, request: Request, what: Literal["loyalty", "nothing"]) -> None:
        """After a full hit on your profile, choose what it shows."""
        await play(request, profiles.Disclose(what == "loyalty"))

    @app_commands.command()
    @app_commands.describe(soldier="Who is to be profiled")
    @app_commands.autocomplete(soldier=suggestions.soldiers)
    @listed(when=lambda campaign: campaign.view.own and campaign.view.own.may_request)
    @answered
    async def request(self, request: Request, soldier: str) -> None:
        """Capitaine: ask in secret for someone's profile."""
        await play(request, profiles.RequestProfile(soldier), loyalty.REQUESTED)

    @app_commands.command()
    @listed(when=lambda campaign: campaign.view.own and campaign.view.own.may_call)
    @answered
    async def endgame(self, request: Request) -> None:
        """At Loyalty 1 or 12, call the EndGame. You are asked to confirm."""
        await loyalty.call_endgame(request)

    @app_commands.command()
    @app_commands.describe(soldier="Someone uncommitted")
    @app_commands.autocomplete(soldier=suggestions.soldiers)
    @listed(when=when_usable.as_soldier(Phase.PERSUASION))
    @answered
    async def persuade(self, request: Request, soldier: str) -> None:
        """On your turn in the EndGame, roll History at someone."""
        await play(request, Persuade(soldier))

    @app_commands.command()
    @app_commands.describe(choice="steel or pass; sway or purge; recoil or stay; cross or remain")
    @app_commands.choices(choice=[Choice(name=each, value=each) for each in loyalty.CHOICES])
    @listed(when=when_usable.as_soldier(*PERSUADING, Phase.ENVELOPES))
    @answered
    async def choose(self, request: Request, choice: str) -> None:
        """Make the choice that the EndGame waits for."""
        await loyalty.choose(request, None, choice)
