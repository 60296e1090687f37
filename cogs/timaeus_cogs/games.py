"""The games that can be played, as the commands common to all of them need them."""

from timaeus_cogs import cities, drives
from timaeus_cogs.atlantis.guide import GUIDE as ATLANTIS
from timaeus_cogs.guides import Guide

GUIDES: dict[str, Guide] = {guide.game.key: guide for guide in (ATLANTIS, *drives.GUIDES, *cities.GUIDES)}
