"""A person with a routine, who does what My turn says is owed and then presses Ready. They too know no rules."""

import re
from datetime import timedelta

import emoji

from tests.harness.blind.people import NOTHING_WAITS, Visitor
from tests.harness.blind.writing import Pen

_WAIT = re.compile(r"^Year (\d+), ([a-z ]+?)(?: · |$)", re.MULTILINE)
_OTHERS = re.compile(r"without waiting for ([^.]+)")
_ON_THE_BOARD = re.compile(r"^(.+) \((\w+)\).*\n(🎲.*)", re.MULTILINE)
_CHORES = r"^(hand in|rule|allow|report|count me in)\b"
_NOT_OWED = r"^(ready|end the phase|call for a roll|propose|keep waiting)"
_THE_OUTCOME = r"^(it was|tell the outcome)"
_ADVICE = r"^(let \d+ quiet|slow the engine)"
_SPEAKS = "speaks in the turning point of year"

_TIME_TO_JOIN = timedelta(days=3)
_FORTNIGHT = timedelta(days=14)
_FOR_GOOD = timedelta(days=36500)


class Regular(Visitor):
    def __init__(self, phone, habits, random, **role):
        super().__init__(phone, habits, random, **role)
        self._pen, self._began = Pen(phone.name, random, fussy=False), phone.now
        self._year, self._phase, self._years_opened = 0, "", 0
        self._pressed, self._is_done = set(), False
        """`_pressed` has the ids of the controls that they have used in this visit and phase."""

    async def visit(self):
        self._begin_visit()
        self._pressed, self._is_done = set(), False
        await self._award_dice()
        while not self._is_done and self._taps_left > 0 and (answer := await self._open_my_turn()):
            await self._follow(answer)
        self._leave()

    def _leave(self):
        now = self.phone.now
        self.next_visit = now + self.habits.absence(now, self._random)[0]
        if self.habits.fortnight_from is not None:
            gone = self._began + timedelta(days=self.habits.fortnight_from)
            if gone <= self.next_visit < gone + _FORTNIGHT:
                self.next_visit = gone + _FORTNIGHT + self.habits.first_absence(gone + _FORTNIGHT, self._random)
        if self._year >= (self.habits.vanishes_in or float("inf")):
            self.next_visit = now + _FOR_GOOD

    async def _award_dice(self):
        """React to some of the actions that others have handed in, with the emoji that the board shows for them."""
        posts = list(self.phone.scroll(self._last_read))
        self._last_read = posts[0].id if posts else self._last_read
        board = next((each.text for each in self.phone.scroll() if each.text.startswith("📌")), "")
        for character, player, pools in _ON_THE_BOARD.findall(board):
            for post in (each for each in posts if f"{character} · action #" in each.text):
                if player != self.phone.name and self._chance(self.habits.reacts):
                    await self.phone.react(post, emoji.emoji_list(pools)[-1]["emoji"])

    async def _go_on(self, answer):
        message = answer.messages[-1]
        if answer.text.startswith("My turn"):
            control = await self._on_my_turn(message, answer.text)
            self._is_done = control is None or control.says("^ready")
        elif answer.text.startswith("Briefing"):
            control = self._on_the_briefing(message, answer.text)
        else:
            control = self._the_obvious(message)
            self._is_done &= control is None or control.says("^ready")
        if control is None or self._taps_left <= 0:
            return None
        self._pressed.add(control.id)
        return await self._press(message, control, answer.text)

    def _new(self, message):
        return [each for each in message.controls if each.id not in self._pressed]

    def _the_obvious(self, message):
        """Return the first control in colour, or else one of the first two. They heed a warning if they can."""
        controls = self._new(message)
        controls = [each for each in controls if not each.says("anyway")] or controls
        return (
            next((each for each in controls if each.coloured), controls and self._random.choice(controls[:2])) or None
        )

    async def _on_my_turn(self, message, text):
        if (wait := _WAIT.findall(text)) and (int(wait[-1][0]), wait[-1][1]) != (self._year, self._phase):
            self._year, self._phase, self._pressed = int(wait[-1][0]), wait[-1][1], set()
        controls = self._new(message)

        def find(pattern):
            return next((each for each in controls if each.says(pattern)), None)

        in_scene = self._phase == "turning point"
        has_played = await self._play_the_scene(text) if in_scene else True
        may_start = "Everyone has" in text and self.phone.now > self._began + _TIME_TO_JOIN
        owed = [
            each
            for each in controls
            if each.row == 0 and (each.coloured or each.says(_CHORES)) and not each.says(_NOT_OWED)
            if not (in_scene and each.says(_THE_OUTCOME)) and (may_start or not each.says("^start"))
        ]
        if self._phase == "vignette" and (death := find(r"^let .* die$")):
            return death
        if owed and not NOTHING_WAITS.search(text):
            return self._random.choice([each for each in owed if each.says(_THE_OUTCOME)] or owed[:1])
        if "end this phase when you wish" in text:
            return find("^end the phase")
        return find("^ready") if has_played and "Press Ready" in text else None

    async def _play_the_scene(self, text):
        """Write their next part in the turning point, and say whether they have written them all.

        There are two exchanges. Every player writes, and the GM answers. Every player writes again, and the outcome
        answers that.
        """
        words = f"{_SPEAKS} {self._year}."
        writers = []
        for post in self.phone.scroll():
            if post.text.startswith(f"⚖️ Year {self._year}, turning point"):
                break
            writers += [post.text.removesuffix(f" {words}")] * post.text.endswith(words)
        if self.gm:
            players = re.findall(r"[A-Z]\w+", " ".join(_OTHERS.findall(text)))
            if "The GM" not in writers and set(players) <= set(writers):
                await self.phone.write(f"The GM {words}")
            return True
        parts = writers.count(self.phone.name)
        if parts < 1 + ("The GM" in writers):
            await self.phone.write(f"{self.phone.name} {words}")
            parts += 1
        return parts > 1

    def _on_the_briefing(self, message, text):
        controls = self._new(message)
        advice = [each for each in controls if each.says(_ADVICE) and each.coloured]
        advice += [each for each in controls if each.says("^begin the dawn") and re.search("time for the Dawn", text)]
        if self.habits.months and advice:
            return advice[0]
        self._years_opened += 1
        wants_stake = self._years_opened % self.habits.years_between_stakes == 0
        stakes = [each for each in controls if each.says(r"\bstake\b")] * wants_stake
        return next(iter(stakes or [each for each in controls if each.says(r"\breport\b")]), None)

    def _options(self, menu):
        return list(menu.options)[: self.habits.kinds_of_action]

    def _fill_in(self, form):
        wish = f"{self.habits.months} months" if self.habits.months else "No set length"
        return super()._fill_in(form) | {box.id: [wish] for box in form.boxes if wish in box.options}
