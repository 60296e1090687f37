"""The world of Atlantis, and advice for those who play in it and run it, as pages of `/rules`."""

from timaeus_cogs.plugins.table_pages import written
from timaeus_cogs.ui.widgets.cards import lines

PREMISE = (
    "A century ago the philosopher kings of Atlantis changed the world's weather, to make their cold island a "
    "paradise. **They caused the ice** that is now coming. The human tribes who feed the city know whom to blame, and "
    "Atlantis has no army."
)

_WORLD, _CRAFT = "The world", "The GM's craft"
WORLD_PAGES = (
    written(
        _WORLD,
        "setting, premise, background, lore, story, ice age",
        "It is the eve of the last ice age, told as pulp: anything is possible, little is understood, and nobody can "
        "say where science ends and magic begins.",
        PREMISE,
        "The kings have only just learned what they did, and are sure that they can mend this too. They are almost "
        "certainly wrong. So the question is **what you will save**: a family, an ideal, the state, its culture, or "
        "your own skin. After the Fall it is what mark your heirs will leave on the dawn of human history.",
        "The story touches slavery, caste, eugenics and the death of a people. Anyone can rule a subject out, unnamed. "
        "Whatever these pages do not say is for your table to decide.",
    ),
    written(
        "Atlantis",
        "city, island, castes, Plato, slaves, philosopher kings, kings",
        "Atlantis is an island in the north Atlantic, and a city of millions that covers it. Its machines are about as "
        "good as ours, and its rulers have magic besides. No other power on Earth comes near it. Three continents send "
        "it grain, ore and **slaves**. Whether it is all gilt scrollwork or glass towers is up to you.",
        "It is Plato's perfect state, and the horror is that it works. An examination settles your **caste**. Humans "
        "may sit it, and hardly ever pass. Those at the top think and say what they like, and those below are taught "
        "myths that keep them content. It has been at peace so long that it has no police, and knows war from books.",
        "Nobody commands a **philosopher king**. Each has vast means, and spends them on whatever they judge best for "
        "the state. They live no longer than we do.",
        under=_WORLD,
    ),
    written(
        "Atlanteans",
        "the mark, mixed blood, stars",
        "Atlanteans are of our own species, and know that they came from the stars. They have all the knowledge in the "
        "world, and very little wisdom.",
        "Anyone can tell one on sight, by a **mark** that your table chooses, such as blue skin or hair. In **mixed "
        "blood** it fades fast as heritage nears 30%, and at 20% it is gone. Far from the old gods and the ordered "
        "life of the city, even pure blood weakens.",
        under=_WORLD,
    ),
    written(
        "Humans",
        "tribes, barbarians, mammoths",
        "Beyond the sea, people have only begun to sow. They write nothing down and forget nothing, for their history "
        "is told aloud. They have noticed that the winters are getting longer, and they blame Atlantis.",
        "The **tribes** are restless. Their lands may still hold mammoths, neanderthals and forests of giant trees, "
        "and it is among them that the colonies will have to live.",
        under=_WORLD,
    ),
    written(
        "Legends",
        "Mu, old gods, Project Gaia, Gaia, curse, mysteries",
        "None of these is true until your table makes it so.",
        "**Mu** was a state like Atlantis, in the Indian Ocean. It is gone, and it left a curse.",
        "**The old gods** are not dead. They sleep under the southern ice.",
        "**Project Gaia** is a vast station in the arctic, which draws its power from the Earth's magnetic field.",
        under=_WORLD,
    ),
    written(
        "Signs of the times",
        "Engine in the story, omens",
        "The Engine's numbers are things that people live through.",
        lines(
            "- **Ice** is late harvests, idle ships, new customs, and at last the glacier. Great works hold it back.",
            "- **Assault** is raids on farms, then mines, then the island. Arms meet it.",
            "- **Disintegration** is what weather and war have broken. Politics holds the rest together.",
            "- **Decadence** is officials for sale, kings who slip, a mutinous middle class, and faction. Art answers "
            "it.",
            "- **Decrement** is a colony losing heart and skill as the ships from home stop coming.",
            "- **Nature** is the land's people, beasts and weather pushing back. While Atlantis stands, its **Temple** "
            "holds them down.",
            "- **Degeneration** is the heritage thinning in one person's blood.",
        ),
        under=_WORLD,
    ),
    written(
        "Playing well",
        "advice, tips, how to play",
        "A motivation tells the others what you want from play. It can be your character's, such as a love, a feud, "
        "the humans' cause or the riddle of Mu. It can be your own, such as being funny or founding a dynasty.",
        "Be generous. Give one die all the time, for a good phrase or a little effort. Give two for what stands out, "
        "and three for what delights you. Before a great task, add detail to each other's scenes, and reward it.",
        "Let a skill's supports colour it: dance that comes from boxing is not dance that comes from prayer.",
        "Think in generations. If you cannot lift the island, build the thing that lets your heir try.",
        under=_WORLD,
    ),
    written(
        _CRAFT,
        "GM, game master, gamemaster, running the game, craft",
        "You are the chair, and your one duty is to keep play moving. Every other **chore** can go to a player.",
        "**Put the characters before choices.** The Engine is there to supply them. Let nobody greater come to save "
        "the day: the world only gets worse, unless they act.",
        "The themes are given, and bleak: ruin, betrayal, angry gods, and hope that is paid for in wonder. The answers "
        "are not given. Leave those to the players.",
        "**Roll only where failure would be interesting**, and once for each matter. Births, funerals and daily work "
        "just happen. Keep difficulties secret, and never change one once the dice have fallen. Give drama rarely, for "
        "real passion, and never to someone who asks.",
        "When you have no idea, press **Briefing**.",
    ),
    written(
        "Running a year",
        "report, rolls on offer, challenges, outcome, close, ledger, issues",
        "A **vignette** marks the passing year with a mood, a memory or a sermon. Six improvised sentences will do. "
        "Your **report** then says what happens, and may put **rolls on offer**, whose difficulty you set beforehand.",
        "Many years need no **turning point**, but a rise in Disintegration or Decrement that nobody stopped usually "
        "deserves one. Tie all the year's troubles into one scene, and start in the middle. Name the **stake** first, "
        "and honour it in the **outcome**, even where the rules would forbid it.",
        "At the **close**, say how the year went for each character, and ask what the players want next. The more a "
        "trend has been in the story, the more dice it deserves in the Engine. Your own dice are kept by **issue**, "
        "such as the barbarians. The year's numbers go in the **ledger**.",
        "At the Dawn nothing drives the Engine but the characters. End when every hope has been met or dashed.",
        under=_CRAFT,
    ),
    written(
        "The ladder",
        "ruling ladder, rulings, rungs",
        "A **ruling** gives a task its difficulty, and is one tap on the **ladder**. Each rung shows the odds for that "
        "task's dice, an example, and any like task to which you gave the same. **Barely** is a marginal success, "
        "exactly on the difficulty. If no dice are chosen yet, the odds are for those that the bot would suggest.",
        "Ask how hard the deed is, and let the odds tell you what you are asking. Very different conditions make a "
        "different difficulty, and not a modifier.",
        "The ladder never chooses for you. A player who rules in your place sees none of your earlier rulings.",
        under=_CRAFT,
    ),
    written(
        "Quiet years",
        "skipping years, time skip",
        "Not every year needs playing. In **quiet years** everyone follows their standing order and grows older, the "
        "Engine turns, and one summary tells it all. You see a preview first.",
        "They stop by themselves at a death, a stake, a roll on offer or the Fall. If the forecast finds the table "
        "behind its plan, the briefing offers a few.",
        under=_CRAFT,
    ),
    written(
        "Further reading",
        "books, sources, inspiration",
        "For the state, read Plato's *Republic*, and then Popper's *The Open Society and Its Enemies* for what is "
        "wrong with it. For the mood, try Doris Lessing, Silverberg's Majipoor, and the drowning of Númenor in "
        "*The Silmarillion*.",
        under=_CRAFT,
    ),
)
