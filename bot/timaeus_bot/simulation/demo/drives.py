"""A short game of Drives and Traits. The dice are real, so the story is written to hold whichever way they fall."""

from timaeus_bot.simulation.demo.stage import Person, Stage

_CALL = "calls for a"


async def set_up(stage: Stage) -> tuple[Person, ...]:
    """Play into chapter 1, where a check waits for everyone. Return the players, and then the GM."""
    gm = stage.person("Greta", organiser=True)
    ana, ben, cleo = map(stage.person, ("Ana", "Ben", "Cleo"))
    await gm.does("campaign create", name="The Drowned Bell", game="drives")
    for player in (ana, ben, cleo):
        await player.presses(stage.card("The Drowned Bell"), "Join")
    await _make_characters(ana, ben, cleo)
    await gm.does("campaign start")
    await gm.writes(
        "At the lowest tide of the year, the belfry of Old Marrow stands out of the sea. Its bell has begun to ring."
    )
    await ana.writes("Wren looks at the water for a long time. Then she ties on the rope and goes up the wet wall.")
    await ben.does("say", text="Nobody has pulled that rope in forty years. So who is pulling it?")
    await ana.does("drives check", uses="Climbing, Body", against="Afraid of deep water", what="Climb the belfry")
    await gm.does("drives secret", character="Osric", uses="Perception", what="Notice the second boat")
    await gm.does("drives call", what="Hold on as the first wave comes through the arches", uses="Body")
    return ana, ben, cleo, gm


async def _make_characters(ana: Person, ben: Person, cleo: Person) -> None:
    await ana.does(
        "drives character",
        name="Wren",
        **{"class": "Halfling burglar"},
        drives="Belief: Nobody is left behind; History: My brother rang that bell; Goal: Bring him home",
        attributes="Body 2, Mind 3, Perception 3, Heart 2",
        traits="Climbing 3, Locks 4, Knives 3, Good rope 3, Knows every fence 4, Afraid of deep water 3",
        description="Small, quick, and the only one of her family who never learned to swim.",
    )
    await ben.does(
        "drives character",
        name="Osric",
        **{"class": "Disgraced knight"},
        drives="Belief: An oath outlives whoever took it; History: I opened the sea gate; Goal: Be forgiven",
        attributes="Body 4, Mind 2, Perception 1, Heart 3",
        traits="Sword 4, Dented plate 3, Rowing 3, Commanding voice 4, Heraldry 2, Too proud to ask 4",
    )
    await cleo.does(
        "drives character",
        name="Mother Sedge",
        **{"class": "Marsh witch"},
        drives="Belief: The dead should be asked first; Goal: Learn the sea's true name; Goal: Find an heir",
        attributes="Body 1, Mind 3, Perception 3, Heart 3",
        traits="Speaks with the drowned 4, Herbs 4, Weather lore 4, A tame heron 3, Bad knees 3, Old coins 3",
        level=2,
    )


async def play(stage: Stage) -> None:
    stage.printer.heading("Setting the table, and chapter 1")
    ana, ben, cleo, gm = await set_up(stage)
    await ben.presses(stage.card(_CALL), "Roll")
    await ana.does("drives answer", uses="Good rope", luck="Body 2")
    await stage.wait(49)
    await gm.writes("The wave throws a beam across the stair. Osric takes it on his back, so that the others need not.")
    await ben.writes("“It is nothing,” says Osric, from under it. “Do go on up.”\n// he will not be asking for help")
    await gm.does("drives harm", character="Osric", amount=1, what="the falling beam")
    await gm.does("drives xp", player=ana, amount=40, why="climbing above deep water")

    stage.printer.heading("Chapter 2")
    await gm.does(
        "drives chapter", title="The ringer", text="In the bell loft someone sits with the rope in his hands, dripping."
    )
    async with cleo.scene("In the bell loft", "They row four home, not three.", cast="Wren, Greta"):
        await cleo.writes("Mother Sedge lowers herself beside him, knees cracking. “Who told you to ring, child?”")
        odds = await cleo.does("drives odds", uses="Speaks with the drowned, Heart", modifier="+1", what="Ask gently")
        await cleo.presses(odds, "Roll")
        await gm.writes("“I'm to ring until everyone is out,” he says. A small crab leaves his sleeve.")
        await gm.does("drives toss", thing="coin", what="does the tide turn early?")
        await ana.writes("“We all got out, Tam. I was last. I'm older than you now.” ((Greta, how dare you))")
        await gm.does("drives call", what="Make him let go of the rope", uses="Heart", characters="Wren")
        await ana.presses(stage.card(_CALL), "Roll")
        await gm.writes("Whether it is her words or only her voice, the bell falls silent.")
    await gm.does("drives xp", player=ana, amount=85, why="bringing her brother home")
    await ana.does("drives raise", trait="Climbing")
    await ana.does("drives raise", trait="Swimming")
    await ana.does(
        "drives rewrite",
        drives="Belief: Nobody is left behind; History: My brother rang that bell; Goal: Learn who set him to it",
    )
    await gm.does("drives heal", character="Osric")
    stage.printer.heading("The demo ends here, and the campaign would go on")
