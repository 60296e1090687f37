"""The rules, a screen at a time."""

from timaeus_cogs.games.cities.wording.endgame import FAITHFUL
from timaeus_cogs.ui.widgets.cards import paragraphs

OTHER_NAMES = {
    "The world": ("setting", "premise", "background", "lore", "aliens"),
    "The GM's craft": ("GM", "Commander", "game master", "running the game"),
    "Soldiers": ("characters", "sheet", "stats", "supplies"),
    "Moves": ("rolls", "dice", "odds", "modifiers", "forward", "ongoing"),
    "Hope and Despair": ("Future Bag", "bag"),
    "Loyalty": ("downtime", "envelope"),
    "Profiling": ("re-education", "vouching"),
    "EndGame": ("ending", "futures", "persuasion", "double agent", "status quo"),
}

TOPICS = {
    "Overview": paragraphs(
        "You are soldiers of a raised City, at war with aliens. Each of you drifts in secret toward the City or toward "
        "revolution, and not even the GM, your Commander, knows how far.",
        "A **mission** is played in the channel, with moves, Moments and scenes. Its **review** may move your Loyalty, "
        "and then somebody is **profiled**. A **downtime** may follow.",
        "All along, Hope and Despair go into the **Future Bag**. When someone reaches Loyalty 1 or 12 and calls the "
        "**EndGame**, the squad takes sides, and the bag decides what becomes of the world.",
    ),
    "The world": paragraphs(
        "Aliens have come through **rifts**, and the ground is theirs. What is left of us holds out in a **City** "
        "raised above it, and you are the soldiers who are sent down.",
        "The City keeps people alive, and it watches them. It profiles its soldiers, decorates the sound ones and "
        "re-educates the rest. Some have begun to think that it must fall too. Nobody knows who, and the comrade who "
        "carries you home may be one of them.",
        "The war will not be settled by winning missions. It turns on how much hope the squad can keep, and how much "
        "despair it spends to stay alive. The future may be a renaissance, or a dead Earth.",
        "What the aliens are, and how the City stays up, is for your table to decide.",
    ),
    "The GM's craft": paragraphs(
        "You are the **Commander**. Give the squad a mission, call for a move when it could go wrong, and declare it a "
        "success, a **stalemate** or a failure. That verdict decides which way Loyalty moves freely, so be honest.",
        "You cannot see anyone's Loyalty, and your **files** hold only what profiling has found. Do not fish. Give "
        "orders that a decent soldier might obey or might hate, and let them wonder about each other.",
        "Offer paired scenes in each mission: one event, told once with hope and once with despair. Despair buys "
        "real help now and is paid for at the end, so keep the squad short of something.",
        "Call a downtime when they need to talk. When you have no idea, press **Briefing**.",
    ),
    "Soldiers": paragraphs(
        "A sheet has six **stats** from −3 to +3: **Heart**, **Face**, **History**, **Opinion**, **Mind** and "
        "**Calm**. The GM can name others.",
        "It also keeps your **rank**, from **Soldat** upward, and your **awards**, **wounds** and **experience**. Your "
        "supplies are **Resources**, **Ammo** and **Salvage**. Contacts, debts and obligations go in its notes.",
    ),
    "Moves": paragraphs(
        "Roll 2d6 and add a stat and any modifiers. **10 or more** is a full hit, **7 to 9** a partial one, and "
        "**6 or less** a miss. Stats run from −3 to +3. *Forward* counts for the next roll, *ongoing* until it ends.",
        "Any soldier can **re-roll** the last move, once, until its roller accepts it, and you can re-roll your own "
        "private roll. The new roll stands. It costs a Hope from the bag or, if there is none, adds a Despair.",
        "A dying soldier can **refuse death** for a Hope from the bag, and is unconscious for the scene instead. "
        "They wake when the GM says so, or when play moves on to a review, a downtime or a mission.",
    ),
    "Loyalty": paragraphs(
        "Loyalty runs from **1** (revolution) to **12** (the City), and starts at 9. Only you see it, and you may lie.",
        "Your **envelope** holds a wish, Revolution or Citizenship. It cannot be changed. The EndGame opens it.",
        "In each **downtime** you may move one point. Press **Ready** whether or not you did anything: the bot waits "
        "for everyone alike, so that nobody can tell.",
    ),
    "Review": paragraphs(
        "In private, stay put or try for one point. After a success, up is free. After a failure, down is free. "
        "Anything else takes a roll.",
        "Roll **+ Heart**: −1 at Loyalty 3 or less or 10 or more, and +1 for burning a Hope or making a Despair.",
        "**Full hit:** the point moves.\n**Partial:** it moves, and you are profiled.\n"
        "**Miss:** it stays, and the GM is owed a move. They learn only how many missed.",
    ),
    "Profiling": paragraphs(
        "The ranking soldier is profiled after a failure, one by lot after a success, and two after a stalemate. A "
        "Capitaine may add one in secret. No reason is given, but an extra profile is a clue.",
        "Roll **+ Face**, in private: +1 if every teammate vouches, and +1 at Loyalty 10 or more.",
        "**Full hit:** the GM learns your number or nothing, as you choose.\n"
        "**Partial:** “a risk” at 4 or less, “solid” at 10 or more, else nothing.\n**Miss:** your number.",
        "Found at 4 or less, you are re-educated: Loyalty +3, back to Soldat, all awards lost. Found at 10 or more, "
        "you get a promotion or an award.",
    ),
    "Hope and Despair": paragraphs(
        "You see your own points in the Future Bag, and the GM its totals.",
        "A **Hope** buys a point in the bag, 2 wounds healed, or an unconscious soldier's staggering to safety.",
        "A **Despair** goes into the bag, and one soldier may take a boon: +1 ongoing for the mission, 2 Resources, "
        "4 Ammo, 3 wounds healed, or waking long enough to get out.",
        "A Hope **token** is +1 to every roll, and a Despair token −1. One of each cancels, and a second alike goes "
        "into the bag. You may take a Hope token in place of the bonus for 13 or more on a heroic move, or of the "
        "experience for 3 History earned.",
        "With `more-hope` on, a funeral, a charity, a device and a soldier's chosen exit each add a Hope.",
    ),
    "Moments and scenes": paragraphs(
        "Once a mission, tell a **Moment** and roll **+ Opinion**: +1 if it is the first, +1 if everyone finds it "
        "better than the last, and +1 for burning a Resource.",
        "**Of Hope.** Full hit: 1 Hope and +1 forward. Partial: 1 Hope and −1 forward. Miss: nothing.",
        "**Of Despair.** Full hit: 1 Despair, and 2 Resources or +1 to Mind or Calm until downtime. Partial: 1 Despair "
        "and +1 forward. Miss: 2 Despair.",
        "Once a mission, take one telling of the GM's **paired scenes**. The hopeful one gains a Hope or banishes a "
        "Despair, and the other gains a Despair.",
    ),
    "EndGame": paragraphs(
        "Call it at Loyalty 1 or 12. Those at 4 or less declare for Revolution, and at 10 or more for Citizenship. "
        "Unopposed, the caller is Glorious Leader.",
        "Otherwise the sides take turns: move your own Loyalty a point, or roll **+ History** at someone uncommitted. "
        "A full hit sways or purges them, and on a miss they may move away. It stops when two stand at 1 or 12, or all "
        "have had a turn.",
        "Then 5 and 6 join Revolution, 8 and 9 join Citizenship, and **7 is killed**. The larger side wins.",
        f"The envelopes are opened. {FAITHFUL} A loser who wished for the winners may cross over, for a Despair.",
        "The winners' and the table's Hope, against all Despair, picks one of seven futures.",
    ),
}
