"""A whole short game of Fallen Cities. The dice are real, but no Loyalty hangs on them before the EndGame."""

from timaeus_bot.simulation.demo.stage import Person, Stage

_MOST_CHOICES = 12
_CHOICES = {"your way": "sway", "a point away": "recoil", "side's end": "steel", "may cross": "cross"}
"""What each question in My turn is answered with."""
_DEFEATS = (
    "You escort the grain lift. It comes up empty, and the City announces a record harvest.",
    "You are sent back to the pumping station, to brick it up. Nobody says whether it has been cleared.",
)


async def set_up(stage: Stage) -> tuple[Person, ...]:
    """Play into the first mission. Return the players, and then the GM."""
    gm = stage.person("Greta", organiser=True)
    ana, ben, cleo = map(stage.person, ("Ana", "Ben", "Cleo"))
    await gm.does("campaign create", name="Haute-Lyon", game="cities")
    for player, name, wish, stats in (
        (ana, "Odile", "revolution", "Heart 2, Face 1, History 1, Calm -1"),
        (ben, "Bastien", "citizenship", "History 2, Calm 1, Mind 1, Opinion -1"),
        (cleo, "Mirabel", "revolution", "Opinion 2, Mind 1, Heart 1, Face -1"),
    ):
        await player.presses(stage.card("Haute-Lyon"), "Join")
        await player.does("cities soldier", name=name, wish=wish)
        await player.does("cities edit", stats=stats)
    await gm.does("commander honour", soldier="Bastien")
    await gm.does("campaign start")
    await gm.writes(
        "The pumping station under the east pylon has stopped answering. Go down, start the pumps, and come back. "
        "You are not to speak to anyone who lives there."
    )
    await cleo.does("say", text="And if they speak to us first, Commander?")
    await gm.does("commander call", soldier="Bastien", stat="Calm", what="Cross the spillway while the thing feeds")
    await ben.presses(await ben.does("me"), "Roll")
    await gm.does(
        "commander scene",
        hope="Behind the boiler you find a school: nine children, and a map of the world with the seas coloured in.",
        despair="Behind the boiler you find a school: nine children, learning which sounds mean *lie still*.",
    )
    return ana, ben, cleo, gm


async def play(stage: Stage) -> None:
    stage.printer.heading("Mission 1")
    ana, ben, cleo, gm = await set_up(stage)
    await _the_pumps(stage, ana, ben, cleo, gm)
    stage.printer.heading("The review")
    await _the_review(stage, ana, ben, cleo, gm)
    await _downtime(gm, (ana, "down"), (ben, "up"), (cleo, "down"))
    for number, news in enumerate(_DEFEATS, 2):
        stage.printer.heading(f"Mission {number}, in brief")
        await _another_defeat(ana, gm, news)
        await _downtime(gm, (ana, "down"), (ben, "up"))
    stage.printer.heading("The EndGame")
    await _the_endgame(ana, ben, cleo)


async def _the_pumps(stage: Stage, ana: Person, ben: Person, cleo: Person, gm: Person) -> None:
    await ana.presses(stage.card("told twice"), "Gain a Hope")
    await ana.does("cities spend", on="bag")
    await ben.presses(stage.card("told twice"), "Gain a Despair")
    await ben.does("cities spend", on="ammo")
    async with cleo.scene("The school behind the boiler", "Nobody puts it in the report."):
        await gm.writes("The teacher is about thirteen. She has moved so as to be between your rifles and the class.")
        await ben.writes("“We are not to tell anyone,” Bastien informs the wall, “about the sweep on Friday.”")
        await ana.writes("((Bastien! I thought you were the loyal one))")
        await cleo.does(
            "cities moment",
            of="hope",
            text="Mirabel leaves her ration on the desk, and corrects the map. There is one more sea than that.",
        )
    await gm.writes("The thing from the spillway is waiting on the stairs, and Bastien is in front.")
    await gm.does("commander condition", soldier="Bastien", now="dying")
    await ana.does("cities death", answer="refuse", soldier="Bastien")
    await gm.does("commander grant", what="hope", points=2)


async def _the_review(stage: Stage, ana: Person, ben: Person, cleo: Person, gm: Person) -> None:
    """Play the review. Nobody rolls in it, so the ranking soldier is the only one profiled."""
    await gm.writes("The pumps are running, but the station is lost, and your orders were to hold it.")
    await gm.does("commander review", outcome="failure")
    for player in (ana, cleo):
        await player.presses(await player.does("me"), "Down, to revolution")
    await ben.presses(await ben.does("me"), "Stay put")
    for player in (ana, ben, cleo):
        await player.does("ready")
    for player in (ana, cleo):
        await player.does("cities vouch", soldier="Bastien")
    for player in (ana, ben, cleo):
        await player.does("ready")
    await stage.wait(25)


async def _downtime(gm: Person, *shifts: tuple[Person, str]) -> None:
    await gm.does("cities downtime")
    for player, direction in shifts:
        await player.does("cities shift", direction=direction)
    await gm.does("commander next")


async def _another_defeat(ana: Person, gm: Person, news: str) -> None:
    await gm.writes(news)
    await gm.does("commander grant", what="despair")
    await gm.does("commander review", outcome="failure")
    await ana.does("cities review", direction="down")
    for _ in ("review", "ballot", "profiling"):
        await gm.does("commander next")


async def _the_endgame(ana: Person, ben: Person, cleo: Person) -> None:
    """Play the EndGame. Bastien has reached 12 and Odile 3. Mirabel will die at 7 unless somebody moves her."""
    await ben.writes("Bastien locks the mess door. “Someone here has been taking bread to the east pylon,” he says.")
    await ana.writes("Odile lays her rifle on the table. “There were nine children.”")
    await ben.does("cities endgame")
    await ben.does("cities persuade", soldier="Mirabel")
    for _ in range(_MOST_CHOICES):
        for player in (ana, ben, cleo):
            agenda = await player.reads("me")
            if "The story has ended" in agenda:
                return
            if choice := next((choice for cue, choice in _CHOICES.items() if cue in agenda), None):
                await player.does("cities choose", choice=choice)
