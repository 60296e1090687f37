"""The Engine as people in the story see it, for whoever must write a report or a vignette."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from timaeus_cogs.ui.text.markup import plain
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_rules.atlantis.views import View
from timaeus_rules.atlantis.world import engine
from timaeus_rules.atlantis.world.engine import Change, Gauge, Step
from timaeus_rules.parsing.text import listing
from timaeus_rules.prompts.subjects import touches
from timaeus_service.core.view import CampaignView

_LEAP = 10
_OF_THE_CITY = (engine.ASSAULT, engine.DISINTEGRATION, engine.DECADENCE)
_MOST_SIGNS = 5

_LEVELS: Mapping[str, Mapping[int, str]] = {
    engine.ICE: {
        0: "A century ago the kings bent the world's weather to warm their island. Now they know the price, which "
        "is an age of ice.",
        2: "The swallows came three weeks late, and were found dead under the eaves.",
        5: "There was frost on the northern terraces, and people walked out from the city to touch it.",
        8: "The wheat ships from the north come home half laden, and wool costs more than silk.",
        12: "Snow lay in the streets for a day. The language has no word for it but the one that humans use.",
        16: "The herring have gone south, and the fishing towns have gone after them.",
        20: "The outer canal froze. Houses that were built without doors are having them fitted.",
        25: "Icebergs pass the harbour all summer, and the pilots have begun to give them names.",
        30: "The orchards are firewood. Weddings are held at midsummer now, since nobody will travel later.",
        35: "The northern mines are under the snow for good, and the reindeer graze where there were vines.",
        40: "From the highest tower one can see a white line on the northern sea, and it does not melt.",
        45: "The sea has drawn back from the quays, and the ships unload a mile out, onto sledges.",
        50: "The glacier has a foot on the island. On still nights it can be heard grinding the northern villages.",
        55: "The ground is too hard for graves. The dead are stacked, to wait for a thaw.",
        60: "Summer is six weeks of slush. Whole provinces are walking south, and the road is marked with them.",
        67: "The sea has frozen as far as anyone has walked, and the whales have drowned under it.",
        75: "There is one season now, and it has not rained since the last grass died.",
        90: "Half the world is white and silent, and the rest is crowded.",
    },
    engine.ASSAULT: {
        0: "The tribes pay their tribute, and sing about it afterwards.",
        1: "Fences are down and sheep are missing on the mainland. The overseers blame the weather.",
        8: "Outlying farms are robbed by night, by people who know where the keys hang.",
        15: "The tribes have taken a mine, and the ore caravans travel with guards who have never struck anyone.",
        25: "Tribes that had no language in common now share a war song. The coast stations light no lamps.",
        40: "Skin boats have been seen off the island itself, more than could be counted.",
        48: "Nothing comes from the mainland now but its governors, one at a time, on rafts, without their heads.",
        55: "There are camp fires on the island's northern shore, and nobody goes to put them out.",
        65: "The drums are so near that the cups walk off the shelves. When they stop, nobody sleeps.",
        80: "The tribes hold the outer ring, and are filling the canal with its statues.",
    },
    engine.DISINTEGRATION: {
        0: "Everything in Atlantis works.",
        1: "Small things break and wait to be mended: a lamp, a lock gate, a clock.",
        10: "An aqueduct has cracked, and the moving pavements rest one day in five.",
        20: "There are bread queues in Atlantis, and someone has died in one.",
        30: "The outer districts are dark after sunset, and their engines have been stripped to mend the inner ones.",
        45: "A sea wall has gone, and with it a quarter of the city. The maps have not been changed.",
        60: "People live in the lower floors and burn the upper ones. Each district keeps its own calendar.",
        75: "The great engines have stopped, all but one, and crowds gather to listen to it.",
        83: "Towers fall in the night, and nobody goes to dig.",
        88: "Atlantis is a few lit streets in a ruin, and everyone has a bag packed.",
        94: "The sea comes up through the floor of the Temple, and the gods have been turned to face the wall.",
    },
    engine.DECADENCE: {
        0: "The kings are wise, the officials honest and the servants content, as the law requires.",
        1: "It has become usual to bring a clerk a small present.",
        12: "Examination answers are for sale, and the kings' suppers go on until noon.",
        25: "The middle castes meet in cellars, and every faction has its own colour of scarf.",
        40: "Offices are auctioned, and kings hire crowds to shout one another down.",
        60: "Nobody pretends to govern. It is the most brilliant season that the theatres have ever had.",
        75: "The deaths in the theatres are real now, and the audiences complain that they are slow.",
        90: "Kings poison one another over the seating at dinner, and the granary keys have been lost at dice.",
        105: "The Assembly has not met for a year. Its hall is let for feasts, and even those are badly attended.",
    },
    engine.DECREMENT: {
        0: "{} has all that it needs.",
        1: "{} keeps a watcher on the headland, for supplies that do not come.",
        8: "{} mends its machines with leather and bone, and the school closes for the harvest.",
        14: "{} has buried the last person who could make glass.",
        20: "In {} the machines that still run are tended by rote, and nobody asks how they work.",
        27: "In {} the books are valued for their covers, which make good shoes.",
        35: "{} is a village among large buildings.",
    },
    engine.NATURE: {
        0: "The country around {} is quiet.",
        1: "Something has been testing the fences of {}.",
        8: "The forest has retaken the outer fields of {}, and the neighbours no longer bring gifts.",
        20: "Beasts walk the streets of {} at night, and the river has chosen a new bed.",
        32: "Roots have opened the graves of {}, and nobody goes for water alone.",
    },
    engine.DEGENERATION: {
        0: "{} is as Atlantean as ever.",
        1: "{} tires sooner, and no longer dreams of the stars.",
        3: "{} has begun to feel the cold as humans do, and to be afraid of the dark.",
        6: "The mark of Atlantis is fading from {}, who must now work at what once came by itself.",
        10: "{} prays in the old tongue, and can tell that nothing is listening.",
        15: "{} could pass for human, and has begun to age like one.",
    },
}
_LEAPS: Mapping[str, tuple[str, ...]] = {
    engine.ASSAULT: (
        "One hard winter has done what no chief could, and the tribes have all risen together.",
        "A singer has gone from fire to fire with the news of who made the cold, and has been believed.",
        "The herds never came north this year, so the hunters have turned toward the granaries.",
        "Some runaways have shown the tribes that an Atlantean can be frightened.",
        "An overseer has had an old woman flogged to death, and her shawl is going from tribe to tribe.",
        "The ice has driven the northern peoples onto the southern ones, and both have agreed whose fault that is.",
        "The tribes' children have grown up cold, and they have not inherited their parents' awe.",
    ),
    engine.DECADENCE: (
        "The true forecast has leaked, and half the city has decided that nothing is worth saving up for.",
        "One great official has been caught and not punished, and all the others have taken note.",
        "The oracle has been asked what will save the city, and has laughed until she died.",
        "A much loved king has been found to have a boat ready, and everyone has begun to look after themselves.",
        "The first generation to be told that it is the last has come into its money.",
    ),
    engine.NATURE: (
        "The land around {} has turned on it in a single season.",
        "All that was driven off when {} was built has come back at once.",
        "The wild things have found out that {} can no longer hurt them.",
    ),
}
_SEEDS = (
    "What does a lamplighter notice that no king does?",
    "What are the children singing this year, and where did they learn it?",
    "Give the opening of a sermon that is not going well.",
    "What was served at a feast, and what had it been made of?",
    "Someone writes home. What do they leave out?",
    "What has the tide brought in?",
    "Someone very old remembers a summer. What have they got wrong?",
    "How do the humans tell this year, around their fire?",
    "What is being made for the last time, by someone who does not know that?",
    "Follow one bird over the country at dawn.",
    "What will be dug up from this year, ten thousand years on, and what will it be taken for?",
    "Who is awake at four in the morning, and why?",
    "What has a new name this year, and what is no longer spoken of?",
)


class Sign(NamedTuple):
    """One of the Engine's levels in the fiction's words, and then in figures."""

    words: str
    figures: str
    is_news: bool
    pattern: str = ""
    """The words before a name was put in, which several colonies or characters may share."""

    def without_words(self) -> "Sign":
        return Sign("", self.figures, is_news=False)


def holder_of(view: View, gauge: Gauge, name: str) -> str:
    """Return the colony or the character that a level belongs to, given the level's name."""
    value = next(each for each in view.engine if each.id == gauge.value)
    return "" if gauge.holder is None else name.removeprefix(f"{value.name} of ")


def has_leapt(step: Step) -> bool:
    """Say whether a rolled value has risen so far, by 10 and by a third, that this is news in itself."""
    return step.change is Change.IMMANENT and step.after - step.before >= max(_LEAP, step.before // 3)


def _is_felt(view: View, gauge: Gauge) -> bool:
    """Say whether a value still shows in the story. The city's own troubles end with the city."""
    return not (view.arc.fall and gauge.value in _OF_THE_CITY)


def _sign(view: View, step: Step) -> Sign:
    value, rise = step.gauge.value, step.after - step.before
    leapt = has_leapt(step)
    moved = "leapt" if leapt else "rose" if rise > 0 else "fell"
    figures = f"{step.name} {moved} from {step.before} to {step.after}" if rise else f"{step.name} is at {step.after}"
    if step.resisted:
        figures += f", and the push of {listing(step.resisted)} was resisted"
    elif step.change is Change.CONDITIONAL and step.pushed_by:
        figures += f", since nobody held back {listing(step.pushed_by, 'or')}"
    if (levels := _LEVELS.get(value)) is None or (value == engine.ICE and view.arc.fall and step.after < 60):
        return Sign("", figures, is_news=False)
    rung = max(level for level in levels if level <= step.after)
    causes = _LEAPS.get(value, ()) if leapt else ()
    words = f"{causes[view.year % len(causes)]} {levels[rung]}" if causes else levels[rung]
    is_news = leapt or (step.change is not Change.IMMANENT and step.before < rung)
    return Sign(words.replace("{}", holder_of(view, step.gauge, step.name)), figures, is_news, words)


def signs(campaign: CampaignView[View], steps: Iterable[Step] = ()) -> list[Sign]:
    """Return the signs that matter most, with the news first. `steps` are those of the Engine's last turn."""
    view, is_ruled_out = campaign.view, touches(each.subject for each in campaign.ruled_out)
    last, changes = {step.gauge: step for step in steps}, {value.id: value.change for value in view.engine}
    found = []
    for each in (each for each in view.readings if _is_felt(view, each.gauge)):
        still = Step(gauge=each.gauge, name=each.name, change=changes[each.gauge.value], before=each.level, after=0)
        step = last.get(each.gauge, still).but(name=each.name, after=each.level)
        if view.year == 1 and each.gauge.value == engine.ICE:
            found.append(Sign(_LEVELS[engine.ICE][0], "", is_news=True))
            if each.level > 1:
                found.append(_sign(view, step))
        elif step.before or step.after:
            found.append(_sign(view, step))
    found = [each.without_words() if is_ruled_out(each.words) else each for each in found]
    return _news_first(_each_said_once(_news_first(found)))[:_MOST_SIGNS]


def _news_first(found: Iterable[Sign]) -> list[Sign]:
    return sorted(found, key=lambda sign: not sign.is_news)


def _each_said_once(found: Sequence[Sign]) -> list[Sign]:
    """Leave only the figures of a sign that would repeat an earlier one under another name."""
    patterns = [sign.pattern for sign in found]
    return [
        sign.without_words() if sign.pattern and sign.pattern in patterns[:place] else sign
        for place, sign in enumerate(found)
    ]


def told(found: Sequence[Sign], year: int) -> str:
    """Word the news, and one more sign in turn, so that no sentence is read every year. The rest are only figures."""
    old = [sign for sign in found if sign.words and not sign.is_news]
    worded = [sign for sign in found if sign.is_news] + (old if year == 1 else old[year % max(len(old), 1) :][:1])
    rest = " · ".join(plain(sign.figures.partition(",")[0]) for sign in found if sign not in worded and sign.figures)
    said = (plain(sign.words) + (sign.figures and f" *{plain(sign.figures)}.*") for sign in worded)
    return lines(*said, rest and f"-# {rest}")


def as_it_stands(campaign: CampaignView[View]) -> str:
    return told(signs(campaign), campaign.view.year)


def vignette_seed(campaign: CampaignView[View]) -> str:
    is_ruled_out = touches(each.subject for each in campaign.ruled_out)
    seeds = [seed for seed in _SEEDS if not is_ruled_out(seed)] or ["How did the year begin?"]
    seed = seeds[campaign.view.year % len(seeds)]
    return f"About six sentences will do: a mood, a memory, a sermon. If you want a start: *{seed}*"
