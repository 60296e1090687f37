"""A person who knows no game and no command, and goes by what is on the screen.

They understand a few ordinary words, which are the patterns below, and that what comes first or in colour matters most.
"""

import re
from datetime import timedelta

import emoji

from tests.harness.blind.writing import Pen, taken_name

NOTHING_WAITS = re.compile(r"nothing waits", re.IGNORECASE)
_NO_BUTTON_IS_OWED = re.compile(r"(^|\n\n)(\W*Press Ready|🎬.* waits for .*\byou\b)")
_IS_READY = re.compile(r"You are Ready")
_SPEAKS_OF_REACTIONS = re.compile(r"[^.\n]*\breact[^.\n]*", re.IGNORECASE)
_MY_TURN = r"^my turn$"
_JOIN = r"^join$"
_PLAYS = "plays the scene"
_READY = r"^ready\b"
_GO_AHEAD = r"^go ahead$"
FOR_THE_GM = r"\(GM\)"
_ENDS_THE_STORY = r"\bend\w* (the |this )?(story|game|campaign)|\b(story|game) ends|\bthe ending\b|endgame"
_PUTS_IT_OFF = r"^(stay|pass|object)\b"
_FOR_TROUBLE = r"^limits and pause$"
"""Nothing upsets these people, so they never press this."""

_GOES_AHEAD = 0.8
_PRESSES_ON_A_POST = 0.3
_STRAYS_FROM_A_DUTY = 0.4
_REPEATS_A_CHOICE = 0.75
_WEIGHT_OF_COLOUR = 4
_POSTS_READ = 30


def _gist(control):
    return control.label.partition(" (")[0]


class Visitor:
    def __init__(self, phone, habits, random, *, gm=False, tires_at):
        """From the moment `tires_at`, they would like the story to end."""
        self.phone, self.habits, self.gm = phone, habits, gm
        self.next_visit = phone.now + habits.first_absence(phone.now, random)
        self._random, self._tires_at, self._pen = random, tires_at, Pen(phone.name, random)
        self._seated, self.silent, self._last_read, self._emojis = gm, False, 0, []
        self._liked = []
        """The labels that they have chosen from among others, and tend to choose again."""
        self._tried, self._taps_left = set(), 0
        """These two last for one visit."""
        self._last_pressed = None

    async def create(self, game, **options):
        self._begin_visit()
        await self._follow(await self.phone.type_command("campaign create", name="The heron", game=game, **options))

    def is_pinged(self):
        if not self.silent and self._chance(self.habits.answers_pings):
            self.next_visit = min(self.next_visit, self.phone.now + timedelta(minutes=self._random.uniform(5, 60)))

    async def visit(self):
        self._begin_visit()
        await self._read_the_channel()
        if self._chance(self.habits.writes):
            await self.phone.write(f"{self.phone.name} {_PLAYS}.")
        while self._taps_left > 0 and await self._take_a_turn():
            pass
        await self._read_the_channel()
        absence, self.silent = self.habits.absence(self.phone.now, self._random)
        self.next_visit = self.phone.now + absence

    def _begin_visit(self):
        self._tried, self._taps_left = set(), self.habits.most_taps

    @property
    def _is_tired(self):
        return self.phone.now >= self._tires_at

    def _chance(self, share):
        return self._random.random() < share

    async def _read_the_channel(self):
        """Read what is new, react to what others wrote, and perhaps press a button on a post that is meant for them."""
        posts = list(self.phone.scroll(self._last_read))[:_POSTS_READ]
        self._last_read = posts[0].id if posts else self._last_read
        for post in posts:
            self._learn_emojis(post.text)
        written = [each for each in posts if each.author != self.phone.user_id and _PLAYS in each.text]
        for post in written[:2]:
            if self._emojis and self._chance(self.habits.reacts):
                await self.phone.react(post, self._random.choice(self._emojis))
        theirs = [each for each in posts if self._is_for_them(each) and self._worth_pressing(each)]
        if theirs and self._chance(_PRESSES_ON_A_POST):
            post = theirs[0] if self._chance(0.5) else self._random.choice(theirs)
            await self._follow(await self._press(post, self._pick(self._worth_pressing(post))))

    def _is_for_them(self, post):
        return self.gm or self.phone.user_id in post.pings or self.phone.name in post.text

    def _worth_pressing(self, post):
        return [
            each
            for each in self._untried(post)
            if not each.says(f"{_MY_TURN}|{_JOIN}") and (self.gm or not each.says(FOR_THE_GM))
        ]

    def _learn_emojis(self, text):
        for sentence in _SPEAKS_OF_REACTIONS.findall(text):
            self._emojis += [each["emoji"] for each in emoji.emoji_list(sentence) if each["emoji"] not in self._emojis]

    async def _take_a_turn(self):
        """Open My turn and go where it leads. Say whether they did some of what was owed there, but not all."""
        if (answer := await self._open_my_turn()) is None:
            return False
        owed = [each for message in answer.messages for each in self._owed(message, answer.text)]
        await self._follow(answer)
        return any(each.label not in self._tried for each in owed) and any(each.label in self._tried for each in owed)

    async def _open_my_turn(self):
        """Press the latest My turn in the channel, or Join if they have no seat."""
        doors = (
            (message, control)
            for message in self.phone.scroll()
            if (control := message.control(_MY_TURN if self._seated else _JOIN))
        )
        if (door := next(doors, None)) is None:
            return None
        self._seated = True
        return await self._press(*door)

    async def _follow(self, answer):
        """Go from answer to answer, until one offers nothing that they want."""
        read = ""
        while answer:
            self._learn_emojis(answer.text)
            if answer.form:
                answer = await self._send(answer.form, read)
            elif answer.refused:
                return
            else:
                read, answer = answer.text, await self._go_on(answer)

    async def _go_on(self, answer):
        message = answer.messages[-1]
        if answer.asks_first:
            agrees = self._is_tired or self._chance(max(_GOES_AHEAD, self.habits.haste))
            control = message.control(_GO_AHEAD) if agrees else None
        else:
            control = self._choose(message, answer.text) if self._taps_left > 0 else None
        return control and await self._press(message, control, answer.text)

    async def _send(self, form, read):
        values = self._fill_in(form)
        answer = await self.phone.send(form, values, read)
        if answer.refused and (taken := taken_name(form, values, answer.text)) and answer.messages[-1].controls:
            answer = await self._press(answer.messages[-1], answer.messages[-1].controls[0])
            return await self.phone.send(answer.form, self._pen.correct(answer.form, taken)) if answer.form else answer
        return answer

    def _fill_in(self, form):
        return self._pen.fill_in(form)

    def _choose(self, message, text):
        untried = self._untried(message)
        ready = [each for each in untried if each.says(_READY)]
        if ending := [each for each in untried if each.says(_ENDS_THE_STORY)]:
            return ending[0]
        if ready and self._chance(self.habits.haste):
            return self._random.choice(ready)
        owed = self._owed(message, text)
        if self._is_tired and re.search(_ENDS_THE_STORY, text, re.IGNORECASE):
            untried = owed = [each for each in owed if not each.says(_PUTS_IT_OFF)]
        others = [each for each in untried if each not in (*ready, *owed)]
        if others and self._chance(self.habits.curiosity * (_STRAYS_FROM_A_DUTY if owed else 1)):
            return self._random.choice(others)
        return self._pick(owed or ready) if owed or ready else None

    def _owed(self, message, text):
        """Return the first row and any menu just under it, unless nothing is owed but Ready or a post.

        Once they are Ready, only colour counts.
        """
        if NOTHING_WAITS.search(text) or _NO_BUTTON_IS_OWED.search(text):
            return []
        on_top = (each for each in self._untried(message) if each.row <= bool(each.options) and not each.says(_READY))
        return [each for each in on_top if each.coloured or not _IS_READY.search(text)]

    def _untried(self, message):
        """A preview's button often has the label of the one that led to it, and is still new."""
        last = self._last_pressed
        untried = (
            each
            for each in message.controls
            if each.label not in self._tried or (message.private and each.label == last.label and each.id != last.id)
        )
        wanted = (each for each in untried if not each.says(_FOR_TROUBLE))
        return [each for each in wanted if self._is_tired or not each.says(_ENDS_THE_STORY)]

    def _pick(self, controls):
        """Colour draws the eye. Among choices that look alike, people lean to the one that they made before.

        Once they want the story to end, they stop wavering.
        """
        (chosen,) = self._random.choices(controls, [_WEIGHT_OF_COLOUR if each.coloured else 1 for each in controls])
        if len(controls) == 1 or len({each.coloured for each in controls}) > 1:
            return chosen
        liked = next((each for words in self._liked for each in controls if _gist(each) == words), None)
        if liked is None:
            chosen = controls[0] if self._chance(self.habits.takes_the_first) else chosen
            self._liked.append(_gist(chosen))
        return liked if liked and (self._is_tired or self._chance(_REPEATS_A_CHOICE)) else chosen

    async def _press(self, message, control, read=""):
        self._tried.add(control.label)
        self._taps_left, self._last_pressed = self._taps_left - 1, control
        option = self._random.choice(self._options(control)) if control.options else None
        return await self.phone.press(message, control, option, read)

    def _options(self, menu):
        return list(menu.options)
