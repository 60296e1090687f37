"""The 21 endings: how each future reads under Revolution, the status quo and Citizenship."""

from timaeus_rules.cities.model.futures import ORDERS, STATUS_QUO, Future, ending_key

TITLES = {
    Future.RENAISSANCE: "The renaissance",
    Future.LONG_CLIMB: "The long climb",
    Future.UNDISCOVERED: "An undiscovered country",
    Future.TRIBES: "The fading",
    Future.HUNTED: "The hunting ground",
    Future.EXTINCTION: "The last of us",
    Future.DEAD_EARTH: "The dead Earth",
}

_TEXTS = {
    Future.RENAISSANCE: (
        "The revolution opens the sealed archives, and a pump mechanic who was never cleared to read them sees what "
        "three generations of experts missed. Her engine breaks the aliens in one summer, and the rifts close behind "
        "them. The old officers come out expecting a wall, and are handed shovels. They dig beside the people who "
        "overthrew them, and by harvest nobody is counting. The age that follows paints on every surface it can reach.",
        "Neither side can be rid of the other, so they share a laboratory, and each checks the other's sums out of "
        "pure spite. The sums come out right. The new weapon drives the aliens back through the rifts, and the rifts "
        "close like water. The truce, signed for thirty days, is renewed until someone forgets to. Out of the great "
        "quarrel come parliaments, symphonies and the first orchards on the ground.",
        "The City holds, and turns its whole terrible patience on one problem. Eleven years later the guns on the rim "
        "speak a new language, the aliens fall, and the last rift shuts. Then the City does what nobody had drilled "
        "for: it unlocks the cells, burns the profiles in the square, and asks the rebels what they had wanted. Much "
        "of it is built. Children ride the great lifts down to the grass, for no reason at all.",
    ),
    Future.LONG_CLIMB: (
        "The flags come down, and the first winter is worse than anything the City ever did. But each spring the rifts "
        "are a little paler, and each year the committees clear one more field. It will take centuries, and they have "
        "begun. Of those who stood by the City there remain some brass buttons, which children turn up in the furrows "
        "and use as counters in a game.",
        "Nobody wins. The patrols go out and the pamphlets go round, and one year a clerk notices that the rifts have "
        "shrunk by the width of a hand. People start down the ladders, a family at a time, without asking either "
        "side. The climb back is long, and it is made by those who had a roof to mend. Their grandchildren know that "
        "there was once a great dispute, but not what about.",
        "Order is kept, and the ration goes up by a spoonful. The rifts fade so slowly that only the City's ledgers "
        "can prove it, and the City lowers its colonies to the ground one by one, on schedule. It is a hard, dull, "
        "decent recovery. The histories record no rising. There is only a tune that the lift crews whistle, and none "
        "of them knows that it once had words.",
    ),
    Future.UNDISCOVERED: (
        "By dawn the City belongs to everyone, and everyone is standing very still. The rifts have not closed, nor "
        "have they grown. In the Commander's chair a soldier finds the orders for today, and turns the sheet over to "
        "its blank side. Someone asks what happens now. Nobody has ever before been allowed not to know.",
        "The two sides lower their rifles, because their arms are tired. Below them the cloud has parted over a "
        "country that is on neither side's maps: green, perhaps, or that may be a trick of the rifts. One patrol is "
        "sent, half of each. The last thing heard on the radio is a voice saying, quite calmly, “You should come and "
        "see this.”",
        "The City stands, the oath is sworn again, and the engines that have only ever held it up are ordered, for "
        "the first time, to take it somewhere. Nobody can say whether there is any land without rifts, or fuel enough "
        "to reach it. The citizens line the rail in their good coats. Ahead there is weather, and behind the weather "
        "a light that could be morning.",
    ),
    Future.TRIBES: (
        "The revolution frees the City from its masters, then each deck from the City, then each stair from its deck. "
        "When the engines stop, there is nobody whose job it is. The people climb down in bands, each with its own "
        "true account of the great day. The aliens stay, and sicken in our thin sun. Two dwindling peoples watch one "
        "another's fires across the valley, and count fewer every year.",
        "The quarrel is never settled, only inherited. Long after the City has sagged to the ground, two tribes live "
        "in its ribs, and raid each other for reasons kept by the very old. The aliens graze at the edge of the "
        "forest, slower than they were, and bearing fewer young. Nobody hunts them now. Grass closes over the whole "
        "war, without hurry.",
        "The City wins, and changes nothing, ever again. Maintenance becomes drill, and drill becomes prayer. When the "
        "lights fail, the regiments walk out into the wild as clans, each behind a chief called the Capitaine. The "
        "aliens linger and grow faint, and so do we. At the last fire, someone still calls the roll, and leaves a "
        "pause after every name.",
    ),
    Future.HUNTED: (
        "For nine days the City is free, and on the ninth it is found that nobody is manning the guns. The aliens "
        "nest in the assembly hall. They settle the river valleys, and in the cool of the evening they hunt. In the "
        "drains and the high caves a few people go on, naked and quick and equal. They have kept one word, *comrade*. "
        "It means *run*.",
        "Each side keeps its best troops back to watch the other, and the aliens come up through the gap between "
        "them. They like it here. They build, and breed, and keep a season for hunting. What is left of us lives in "
        "holes, a dozen here and there, and when two bands meet by night they bare their teeth and back away.",
        "The City shoots its doubters, and with them everyone who would have said that the wall was cracked. After it "
        "falls, the aliens settle among the ruins and find the survivors easy game, for they come when a whistle is "
        "blown. Only the disobedient last. A few of their children's children crouch in the marshes, and have no "
        "speech, and trust nothing that stands in a line.",
    ),
    Future.EXTINCTION: (
        "The gates are thrown open in the name of the people, and it is not the people who come in. The barricades "
        "face the wrong way. The aliens go through the City deck by deck, and then through every other place where a "
        "heart is beating. The last human being dies free, under a wall on which the paint is still wet. Nothing that "
        "passes it can read.",
        "The vote is tied, and is put off until the morning. The aliens come at four. They make no distinction between "
        "the parties, here or anywhere on Earth, and within the year they have finished. In the council chamber two "
        "stacks of paper stand on the table, exactly level, until the roof lets in the rain.",
        "Nobody deserts. Let that be recorded: when the rifts open wide, every citizen is at their post, and each post "
        "is held until there is no one to hold it. There was a way out, and those who knew it had been shot. The City "
        "floats on over an Earth without people, sounding the morning siren, and the aliens learn to sleep through it.",
    ),
    Future.DEAD_EARTH: (
        "Rather than let the City be retaken, the revolution cuts it loose, and drops it, engines burning, into the "
        "greatest of the rifts. The wound goes all the way down. The seas leave first, and then the air. The aliens "
        "stand a while in the ash of what they came for, and go home. On the bare rock lies one red flag, which will "
        "never fade and never stir.",
        "Each side has a last weapon, and each is sure that the other will not dare. Afterward nothing grows, not "
        "even mould; the dead lie as they fell, with nothing left alive to undo them. The aliens search the planet "
        "from pole to pole, find no use for it, and close the rifts from the other side. The balance is kept for ever.",
        "The City has sworn that the enemy shall not have one acre, and it keeps its word. The order is correctly "
        "signed, and nobody remains who would question it. The forests are burned, the soil is salted, the oceans are "
        "poisoned to the floor. The aliens withdraw. The final entry in the log, in a steady hand, reports a complete "
        "victory.",
    ),
}

ENDINGS = {
    ending_key(future, order): text
    for future, texts in _TEXTS.items()
    for order, text in zip(ORDERS, texts, strict=True)
}
ENDING_NAMES = {
    ending_key(future, order): f"{title}, under {'the status quo' if order == STATUS_QUO else order.title()}"
    for future, title in TITLES.items()
    for order in ORDERS
}
