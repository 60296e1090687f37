"""How Discord's clients and its interaction endpoints behave, where simcord is more forgiving."""

import re
from contextlib import contextmanager
from unittest import mock

import discord
import simcord
from simcord.http import router

UNKNOWN_MEMBER = 10007


@contextmanager
def as_clients_do(env, strict):
    backend, select, dispatch, edit = env.backend, simcord.MemberActor.select, router.dispatch, env.backend.edit_message
    submit, showing = simcord.MemberActor.submit_modal, {}
    """By message, the choice that each person's client shows in each menu."""
    strict.expected_codes.add(UNKNOWN_MEMBER)  # It is the only way to learn that someone is not in a server or thread.

    async def select_unless_shown(member, message, values, *, custom_id=None):
        shown = showing.setdefault(message.id, {})
        assert shown.get((member.id, custom_id)) != values, "a client sends nothing for a menu's present choice"
        shown[member.id, custom_id] = values
        return await select(member, message, values, custom_id=custom_id)

    async def submit_choices(member, shown, values):
        """Take a list for any field of choices, so that a test need not know whether it has radio buttons."""
        fields = (part["component"] for part in shown.modal["components"] if "component" in part)
        radios = (each["custom_id"] for each in fields if each["type"] == discord.ComponentType.radio_group.value)
        chosen = {name: value for name in radios if isinstance(values.get(name), list) for (value,) in [values[name]]}
        return await submit(member, shown, values | chosen)

    def edit_and_redraw(channel_id, message_id, *changes, **options):
        showing.pop(message_id, None)
        return edit(channel_id, message_id, *changes, **options)

    def dispatch_but_for_early_follow_ups(backend, method, path, **request):
        found = method == "POST" and re.fullmatch(r"/webhooks/\d+/([^/]+)", path)
        if found and found[1] in backend.interaction_tokens and backend.interaction_by_token(found[1]).loading:
            strict.breaches.append("a follow-up was sent to replace a placeholder, which Discord has deprecated")
        return dispatch(backend, method, path, **request)

    with (
        mock.patch.object(simcord.MemberActor, "select", select_unless_shown),
        mock.patch.object(simcord.MemberActor, "submit_modal", submit_choices),
        mock.patch.object(backend, "edit_message", edit_and_redraw),
        mock.patch.object(router, "dispatch", dispatch_but_for_early_follow_ups),
    ):
        yield
