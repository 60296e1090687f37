"""The games that can be played, as the commands common to all of them need them."""

from timaeus_cogs.atlantis.guide import GUIDE as ATLANTIS
from timaeus_cogs.guides import Guide

GUIDES: dict[str, Guide] = {guide.key: guide for guide in (ATLANTIS,)}
