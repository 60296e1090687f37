"""Giving the bot the permissions that its invite asks for and that it can do without."""

from timaeus_cogs.ui.access.permissions import NEEDED, OPTIONAL


async def grant_optional(table):
    backend = table.env.backend
    role = next(role for role in backend.guilds[table.guild.id].roles.values() if role.managed)
    backend.edit_role(table.guild.id, role.id, {"permissions": (NEEDED | OPTIONAL).value})
    await table.env.settle()
