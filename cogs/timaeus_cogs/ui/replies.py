"""Getting private answers to Discord by the route that an interaction's state calls for."""

import logging
from collections.abc import Sequence

import discord

from timaeus_cogs.ui.access.channel_access import UNREACHABLE
from timaeus_cogs.ui.host import Interaction
from timaeus_cogs.ui.widgets.cards import Page

log = logging.getLogger(__name__)

ALREADY_ACKNOWLEDGED = 40060


class Replies:
    """The answers to one interaction.

    A client sends nothing when a menu's present choice is picked again. So the answer to a choice always redraws the
    menu's message, which clears the choice.
    """

    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._has_placeholder: bool | None = False
        """Whether "thinking" is on show, for the first answer to replace. None if only Discord can say."""
        self._acknowledged_unawares = False

    @property
    def _is_acknowledged(self) -> bool:
        return self._interaction.response.is_done() or self._acknowledged_unawares

    async def acknowledge(self, *, placeholder: bool = True) -> None:
        response = self._interaction.response
        if self._is_acknowledged:
            return
        if controls := self._redrawn_menu():
            await response.edit_message(view=controls)
        else:
            await response.defer(ephemeral=placeholder, thinking=placeholder)
            self._has_placeholder = placeholder

    async def open(self, form: discord.ui.Modal) -> None:
        await self._interaction.response.send_modal(form)
        if controls := self._redrawn_menu():
            try:
                await self._interaction.edit_original_response(view=controls)
            except UNREACHABLE as error:  # The form is open, so the person is owed no apology.
                log.warning("Could not clear a menu's choice: %s", type(error).__name__)

    async def send(self, page: Page, files: Sequence[discord.File] = ()) -> None:
        try:
            await self._send(page, files)
        except discord.HTTPException as error:
            if error.code == ALREADY_ACKNOWLEDGED:  # An acknowledgement that seemed to fail had arrived after all.
                self._acknowledged_unawares, self._has_placeholder = True, None
            raise

    async def _send(self, page: Page, files: Sequence[discord.File]) -> None:
        interaction = self._interaction
        if self._redrawn_menu():
            await self.acknowledge()
        if self._has_placeholder is None:
            self._has_placeholder = (await interaction.original_response()).flags.loading
        if self._has_placeholder:
            self._has_placeholder = None  # If this seems to fail, the apology must not replace an answer that arrived.
            await interaction.edit_original_response(**page, attachments=files)
            self._has_placeholder = False
        elif self._is_acknowledged:
            await interaction.followup.send(**page, files=files, ephemeral=True)
        else:
            await interaction.response.send_message(**page, files=files, ephemeral=True)

    def _redrawn_menu(self) -> discord.ui.View | None:
        """Return a copy of the controls on the message, if the interaction is a choice in one of its menus."""
        interaction = self._interaction
        if interaction.message is None or "values" not in (interaction.data or {}):
            return None
        controls = discord.ui.View.from_message(interaction.message, timeout=None)
        assert isinstance(controls, discord.ui.View)
        controls.stop()  # discord.py would keep a view that is running.
        return controls
