"""The prompts that a host adds to the games' own, in a folder with a subfolder for each game."""

from pathlib import Path

from timaeus_bot import settings_file
from timaeus_bot.settings_file import SettingsError
from timaeus_cogs.plugins import registry
from timaeus_rules.parsing.text import listing
from timaeus_rules.prompts.deck import BadPrompts, Deck


def read_decks(folder: Path | None) -> dict[str, Deck]:
    """Return the whole deck of each game that has files in the folder, or raise `SettingsError`."""
    if folder is None:
        return {}
    if not folder.is_dir():
        raise SettingsError(f"prompts.folder cannot be used: there is no folder {folder}.")
    briefings = {key: each.briefing for key, each in registry.installed().items() if each.briefing}
    decks: dict[str, dict[str, dict[str, object]]] = {}
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder).parts
        if path.suffix.lower() != ".toml" or any(part.startswith(".") for part in inside):
            continue
        if (game := inside[0].lower()) not in briefings:
            raise SettingsError(f"{path} must be in a folder named after its game: {listing(briefings, 'or')}.")
        decks.setdefault(game, {})[str(path)] = settings_file.read(path).values
    try:
        return {game: briefings[game].deck.with_files(files) for game, files in decks.items()}
    except BadPrompts as error:
        raise SettingsError(str(error)) from None
