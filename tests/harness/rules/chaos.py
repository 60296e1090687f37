"""Random commands, legal and not, made from the names that are in play."""

from tests.harness.rules.atlantis import GM
from timaeus_rules.atlantis.actions import KINDS
from timaeus_rules.atlantis.characters.origins import Origin
from timaeus_rules.atlantis.commands import awards, engine, pyramids, world
from timaeus_rules.atlantis.commands.characters import cast, motivations, sheets, skill_kinds
from timaeus_rules.atlantis.commands.tasks import (
    actions,
    challenges,
    orders,
    plans,
    projects,
    requests,
    rulings,
    statists,
)
from timaeus_rules.atlantis.commands.year import phases, quiet
from timaeus_rules.atlantis.state import Motion
from timaeus_rules.atlantis.tasks.task import Ending

_NAMES = ["Neith", "Menes", "Kemet", "Mu", "Solon", "Guild", "Hope", "**x**"]
_DICE = ["1d10", "2d10", "3d10", "2d10 -1d10", "1d10 1d8", "1d8", "none", "40d10", "lots", None]


def random_command(game, random):
    """Someone, and what they ask for."""
    seat = random.choice(list(game.seats))
    view, sheet = game.view(seat), game.view().sheet_of(seat)

    def one(options):
        return random.choice([*options] * 8 + ["nonsense"])

    def maybe(value):
        return value if random.random() < 0.25 else None

    other, kind = random.choice(list(game.seats)), random.choice(list(KINDS))
    who, statist = one(each.name for each in view.sheets), one(each.name for each in view.statists)
    task, value, pool = (
        one(str(card.number) for card in view.tasks),
        one(each.name for each in view.engine),
        one(view.usable_pools),
    )
    skill = one(each.name for each in (*sheet.affinities, *sheet.skills)) if sheet else "none"
    plan = one(each.name for each in sheet.plans) if sheet else "none"
    target = one(view.targets[kind] or [*_NAMES, "Neith, 12", "40"]) if KINDS[kind].takes_target else None
    dice, name, number = random.choice(_DICE), one(_NAMES), random.choice([0, 1, 3, 5, 8, 12, 30, 200])
    modifier = maybe(one([statist, skill, f"{who}: History", "physical", "minor edge", "drama"]))
    attempt = requests.Attempt(one(_NAMES), dice, maybe(pool), modifier, plans=maybe(maybe(plan)))
    subject = one(each for each in view.facts if "'s " not in each)
    fact = one(each for each in view.facts.get(subject, list)() if each != "starting-dice")
    newcomer = random.choice([(name, 25), *((each.name, each.age) for each in view.newcomers)])
    origin = random.choice([Origin(), Origin(parents=f"{who}, human"), Origin(heritage=0, place=one(view.places))])
    terms = orders.Terms(random.choice([1, 4, 99]), pool, maybe(number))
    by_anyone = [
        *[awards.GiveDice(other, random.randint(1, 6), maybe(name))] * 4,
        *[actions.DeclareAction(kind, attempt, skill, target, random.random() < 0.2, maybe(maybe(who)))] * 8,
        *[requests.RequestTask(attempt, skill, maybe(task) or maybe(task))] * 3,
        *[requests.SetDice(task, dice or "none", maybe(pool))] * 2,
        requests.SetDice(task, dice or "none", maybe(pool), requests.Later(3, number)),
        *[orders.SetOrder(kind, name, skill, terms, 3, target)] * 3,
        orders.RepeatAction(task, terms, 4),
        orders.SetDefence(skill, terms),
        orders.PlanGrowth(f"{skill} 45, Survival 14 ({skill}, History)"),
        challenges.MeetChallenge(random.choice([0, *(each.id for each in view.challenges)]), skill, dice),
        pyramids.KeepToBlueprint(pool, one(["3d10 2d8 1d6", "none"])),
        phases.TellVignette(name),
        requests.RemoveDice(task, other),
        requests.Withdraw(task),
        requests.KeepDice(task),
        skill_kinds.SortSkill(who, skill, random.random() < 0.5),
        orders.SetOrder("schooling", name, skill, terms, 3, character=who),
        pyramids.BuildPyramid(pool, one(["2d10 1d8", "3d10 2d8 1d6", "2d8"])),
        pyramids.PlaceDice(pool, one(["d10", "d8"])),
        pyramids.ShareYearDice(other, random.random() < 0.7),
        pyramids.RemoveGmDie(one(["year", name]), one(["counter", "d10"])),
        motivations.AddMotivation(name, one("🔥💛🌊"), random.choice([0, 5])),
        motivations.RetireMotivation(pool),
        motivations.KeepForStatist(statist, one("⛵🐍")),
        sheets.CreateCharacter(*newcomer, one(["A 3, B 3, C 3", "Dance 4", ""]), "History 5", origin=origin),
        sheets.EditCharacter(sheets.Edit(skills=f"{skill} {number}")),
        cast.PlayCharacter(who),
        cast.GiveCharacter(who, maybe(other)),
        cast.Move(one([*view.places, "elsewhere"])),
        sheets.GrowAsBefore(),
        cast.RollAging(one([skill, statist]), dice or "none"),
        plans.MakePlan(attempt, skill, random.random() < 0.3),
        plans.RollInstinct(task, "Physics", attempt),
        plans.PassPlan(plan, who),
        random.choice([projects.BeginProject(name), projects.HandProject(name, who), projects.EndProject(name)]),
        statists.Delegate(
            statist,
            requests.Attempt(name, dice),
            maybe(name),
            *random.choice([(kind, target), (None, None, maybe(task))]),
        ),
        world.Propose(random.choice([Motion.ANOTHER_CHARACTER, Motion.REDUCE]), who),
        world.Answer(random.choice([0, *game.state.proposals]), random.choice(["agree", "agree", "carry", "object"])),
    ]
    by_the_gm = [
        *[rulings.Rule(task, number, add=modifier)] * 6,
        rulings.Decide(task, random.choice([Ending.GRANTED, Ending.GRANTED, Ending.DENIED, Ending.REFUSED])),
        rulings.Amend(task, skill=one(["History", "routine"])),
        rulings.Rule(task, number, strike=maybe("decline"), minor=True),
        *[rulings.Nod(task)] * 2,
        rulings.WaiveResistance(task),
        rulings.Split(task, number, name, maybe(who), "History"),
        rulings.AllowLocalShift(task),
        requests.RequestGmTask(attempt, "Raiders", 20, maybe(task)),
        plans.GrantPlan(who, name, random.randint(-9, 9), secret=random.random() < 0.5, task=maybe(task)),
        statists.AddStatist(name, one(["person", "community", "colony"]), number, age=30),
        *[phases.NextPhase()] * 3,
        phases.SetStake(name, maybe(view.year + 1)),
        challenges.OfferRoll(name, number, maybe(skill), maybe(view.year + 1)),
        quiet.RunQuietYears(random.randint(1, 3), view.year),
        phases.TurnEngine(),
        world.SetFact(subject, fact, one(["+2", "25", "no", "yes", "dead", "none", "elsewhere", "abandoned", name])),
        random.choice(
            [
                engine.AddValue(
                    name, one(["conditional", "immanent", "raised"]), value, one(["world", "colony", "character"])
                ),
                engine.ChangeValue(
                    value, change=maybe(one(["immanent", "raised"])), inducers=one(each.name for each in view.engine)
                ),
                engine.RetireValue(value),
                engine.BeginDawn(one(["egypt", "isolation"]), random.random() < 0.8),
            ]
        ),
    ]
    if random.random() < 0.6:
        return seat, random.choice(by_anyone)
    return GM if random.random() < 0.95 else seat, random.choice(by_the_gm)
