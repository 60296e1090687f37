"""The demo's script, whose prose is in poseidonis.toml. The dice are real, and the story follows them."""

from timaeus_bot.simulation.demo.stage import Stage
from timaeus_bot.simulation.demo.table import Table


async def play(stage: Stage) -> None:
    table = Table(stage, "poseidonis")
    stage.printer.heading("Setting the table")
    await set_up(table)
    for year in (_first_frost, _the_raiders, _the_granaries):
        stage.printer.heading(f"Year {table.year}")
        await year(table)
        await table.close_year()
    stage.printer.heading("The demo ends here, and the campaign would go on")


async def set_up(table: Table, ice: int = 10) -> None:
    stage, (gm, ana, ben, cleo) = table.stage, table.people
    await gm.does("campaign create", name="Poseidonis", game="atlantis", ice=ice)
    for player in (ana, ben, cleo):
        await player.presses(stage.card("Poseidonis"), "Join")
    await ana.does(
        "character create",
        name="Ione",
        age=32,
        affinities="Physics 24, Alchemy 20, Dance 20",
        skills="Engineering 24 (Physics, Mathematics), Mathematics 15 (Physics, Philosophy), Philosophy 10, Debate 10",
        notes="Keeper of the Summer, the engine that warms Atlantis. She has never yet been wrong.",
    )
    await ana.does("motivation add", name="Stop the ice", emoji="❄️", dice=32)
    await ana.does("pyramid build", pool="Stop the ice", shape="5d10 4d8 3d6 2d4")
    await ben.does(
        "character create",
        name="Theron",
        age=40,
        affinities="Martial arts 28, Divination 26, Music 26",
        skills="Warfare 20 (Martial arts, History), Politics 20 (History, Philosophy), History 10, Philosophy 10",
        notes="Warden of the sea wall, and Ione's husband. He has read eleven books about war.",
    )
    await ben.does("motivation add", name="Hold the wall", emoji="🛡️", dice=30)
    await ben.does("pyramid build", pool="Hold the wall", shape="4d10 3d8 2d6")
    await cleo.does(
        "character create",
        name="Melanthe",
        age=26,
        affinities="Summoning 18, Literature 18, Biology 16",
        skills="Medicine 20 (Biology, Philosophy), Debate 20 (Literature, Philosophy), Philosophy 10",
        notes="The youngest of the philosopher kings, and so the one who has to mark the Examination.",
    )
    await cleo.does("motivation add", name="Befriend the mainland", emoji="🕊️", dice=26)
    await cleo.does("pyramid build", pool="Befriend the mainland", shape="4d10 3d8 1d6")
    await gm.does("motivation add", name="Barbarians", emoji="🔥")
    await gm.does("campaign start")


async def _first_frost(table: Table) -> None:
    """Play a year that runs on its deadlines."""
    stage, (gm, ana, ben, cleo) = table.stage, table.people
    await gm.does("vignette", text=table.text("vignette"))
    await ana.reacts(stage.card("vignette"), "🎲")
    await table.report()
    await table.write("flood", "climb")
    await ana.does(
        "task",
        what="Shore up the aqueduct before nightfall",
        skill="Engineering",
        dice="2d10 2d4",
        pools="Stop the ice",
        modifiers="Physics, Atlantis",
    )
    await gm.does("gm rule", task="1", difficulty=10)
    await table.follow("aqueduct", "1")
    await ana.reacts(table.latest(ben), "🎲", "3️⃣")
    await cleo.reacts(table.latest(ben), "🛡️", "2️⃣")
    await ana.does(
        "action declare",
        kind="resist-engine",
        target="Ice",
        what="Run hot springs under the canals",
        skill="Engineering",
        dice="2d10 2d6",
        pools="Stop the ice",
        modifiers="Physics",
    )
    await ben.does(
        "action declare",
        kind="other",
        what="Persuade the council to man the sea wall",
        skill="Politics",
        dice="3d10",
        modifiers="History",
    )
    await gm.does("gm rule", task="3", difficulty=10)
    await stage.wait(48)
    await table.write("mainland")
    await cleo.does(
        "action declare",
        kind="other",
        what="Carry medicine to the mainland villages",
        skill="Medicine",
        dice="1d10 1d8 1d6",
        pools="Befriend the mainland",
    )
    await ben.reacts(table.latest(cleo), "🕊️")
    await gm.does("gm rule", task="4", difficulty=8)
    await stage.wait(24)
    await table.follow("medicine", "4")


async def _the_raiders(table: Table) -> None:
    """Play a year with an opposed roll and a turning point."""
    stage, (gm, ana, ben, cleo) = table.stage, table.people
    await cleo.does("vignette", text=table.text("vignette"))
    await ana.reacts(stage.card("vignette"), "🕊️", "2️⃣")
    await gm.reacts(stage.card("vignette"), "🎲", "3️⃣")
    await table.report()
    await ben.reacts(stage.card("events"), "🔥", "3️⃣")
    await ana.does(
        "action declare",
        kind="resist-engine",
        target="Ice",
        what="Hang mirrors over the orchards",
        skill="Physics",
        dice="3d10",
        pools="Stop the ice",
        modifiers="Engineering, minor edge: a clear summer",
    )
    await cleo.does("action declare", kind="other", what="Learn the raiders' tongue", skill="Literature", dice="2d10")
    await gm.does("gm allow", task="5")
    await gm.does("gm rule", task="6", difficulty=7)
    await table.open_turning_point()
    with stage.in_newest_thread():
        await table.write("harbour")
        await ben.does(
            "task",
            what="Hold the harbour mouth",
            skill="Warfare",
            dice="2d10 2d6",
            pools="Hold the wall",
            modifiers="Divination, Atlantis, Ione: Engineering",
        )
        storm = {"who": "The raiders", "what": "Storm the harbour", "skill": 22, "dice": "3d10", "pools": "Barbarians"}
        await gm.does("gm roll", against="7", **storm)
        await gm.does("gm rule", task="7", difficulty=10)
        await table.follow("hold", "7")
        await gm.does("gm outcome", text=table.text("outcome"))
    await gm.ends_phase()
    await cleo.does("character edit", skills="Survival 6")


async def _the_granaries(table: Table) -> None:
    """Play a year with a scene, which the GM then closes in one press."""
    stage, (gm, ana, ben, cleo) = table.stage, table.people
    await ben.does("vignette", text=table.text("vignette"))
    for reader in (ana, cleo, gm):
        await reader.reacts(stage.card("vignette"), "🎲")
    await table.report()
    async with gm.scene("The banquet"):
        await table.write("banquet")
        await cleo.does("task", what="Shame the council at its own table", skill="Debate", modifiers="Literature")
        await ben.does("dice set", task="9", dice="1d10")
        await gm.does("gm rule", task="9", difficulty=12, add="drama")
        await cleo.does("dice set", task="9", dice="2d10 2d8", pools="Befriend the mainland")
        await table.follow("shame", "9")
        await table.write("ship")
    await cleo.does("award", player=ana, dice=2, motivation="Stop the ice")
    await ana.does(
        "action declare",
        kind="other",
        what="Draw up, in secret, the plans for a very large ship",
        skill="Engineering",
        dice="4d10 -1d6",
        pools="Stop the ice",
        modifiers="Mathematics, 3 preparation",
        sealed=True,
    )
    await ben.does(
        "action declare",
        kind="resist-engine",
        target="Assault",
        what="Buy a year's peace with grain",
        skill="Politics",
        dice="2d10 1d8",
        pools="year, Hold the wall",
        modifiers="Atlantis",
    )
    await gm.does("gm rule", task="10", difficulty=15)


async def open_first_year(stage: Stage) -> None:
    """Play as far as the reflexive phase of year 1, where the sandbox opens."""
    table = Table(stage, "poseidonis")
    gm, ana, ben, cleo = table.people
    await set_up(table)
    await gm.does("vignette", text=table.text("vignette"))
    for player in (ana, cleo):
        await gm.does("award", player=player, dice=3)
    await gm.does("gm challenge", what="Keep your footing on the ice", difficulty=8, skills="Dance, Martial arts")
    await table.report()
    await table.write("flood")
    await cleo.reacts(table.latest(ben), "🎲")
    await cleo.does("say", text="The Examination is tomorrow. Shall I tell the candidates to bring boats?")
    # A command comes last, or the visitor's first reaction would be the second of a flurry, and wait for the board.
    await gm.does("award", player=ben, dice=3)
