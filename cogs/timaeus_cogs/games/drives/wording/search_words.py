"""What people call the commands of Drives and Traits, where that is not what the bot calls them."""

SEARCH_WORDS = {
    "drives character": "create, new character, hero",
    "drives sheet": "stats, character, health, hp",
    "drives rewrite": "rename, edit character, backstory, mistake",
    "drives raise": "level up, improve, advance, learn, skill",
    "drives check": "test, attempt, try, attack, fight, skill",
    "drives odds": "chances, probability, likely",
    "drives call": "ask for a roll, test, group check",
    "drives withdraw": "cancel, mistake",
    "drives secret": "hidden, private, behind the screen",
    "drives harm": "damage, hurt, wound, injure, hp",
    "drives effect": "condition, status, poison, curse",
    "drives heal": "rest, cure, recover, restore, hp",
    "drives xp": "reward, level up",
    "drives set": "mistake, fix, item, loot, equipment",
    "drives hooks": "ideas, inspiration, motivations",
    "drives chapter": "session, episode, act",
    "drives end": "finish, wrap up, finale, epilogue",
}
