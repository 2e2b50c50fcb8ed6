"""The world in which the tests play: an Old-School Essentials party, an ogre, two bandits and a tavern's worth more."""

from tests.support.sheets import changed, item, ose_armor, ose_monster, ose_weapon

SQUARE = 60
NAME_FOR_ALL, NAME_FOR_NOBODY = 30, 0
USERS = {"referee": True, "assistant": True, "brand": False, "cora": False, "dell": False}


def doc_id(name):
    """A document id of the length that Foundry demands, which a failing test's output can still be read by."""
    return "".join(filter(str.isalnum, name)).ljust(16, "0")[:16]


def owned(actor, player=None):
    ownership = {doc_id(player): 3} if player else {}
    return {**actor, "_id": doc_id(actor["name"]), "ownership": ownership}


def character(name, player, calling, strength, dexterity=10, hit_points=12):
    scores = {"str": strength, "dex": dexterity, "con": 10}
    fields = {f"scores.{score}.value": value for score, value in scores.items()}
    fields |= {"details": {"class": calling, "level": 2}, "hp": {"value": hit_points, "max": hit_points}}
    fields |= {"thac0": {"value": 19, "bba": 0}, "ac.value": 0, "aac.value": 0}
    gear = [ose_armor("light", 7, 12), ose_weapon("Mace", "1d6", equipped=True)]
    return owned({**item(name, "character", fields), "items": gear}, player)


def monster(name, hit_dice, hit_points, armor_class, bonus, *weapons):
    fields = {"hp": {"hd": hit_dice, "value": hit_points, "max": hit_points}}
    fields |= {"ac.value": 19 - armor_class, "aac.value": armor_class, "thac0": {"value": 19 - bonus, "bba": bonus}}
    return owned(changed(ose_monster(name=name, items=[ose_weapon(*weapon) for weapon in weapons]), fields))


def token(name, actor, column, row, *, linked=False, size=1, **fields):
    place = {"x": column * SQUARE, "y": row * SQUARE, "width": size, "height": size}
    shown = {"disposition": 1 if linked else -1, "displayName": NAME_FOR_ALL}
    return {"_id": doc_id(name), "name": name, "actorId": doc_id(actor), "actorLink": linked} | place | shown | fields


def world(system="ose", actors=None, tokens=None):
    """With `actors` and `tokens`, another cast plays the same two scenes."""
    users = [{"_id": doc_id(name), "name": name, "isGM": referee} for name, referee in USERS.items()]
    for user in users:
        user["characterId"] = None if user["isGM"] else doc_id(user["name"].title())
    scenes = [
        {"_id": doc_id("Cave"), "name": "Cave", "tokens": tokens or _tokens(), "walls": []},
        {"_id": doc_id("Road"), "name": "Road", "tokens": [], "walls": []},
    ]
    title = {"ose": "Old-School Essentials"}.get(system, system.title())
    return {
        "id": "keep",
        "system": system,
        "title": title,
        "User": users,
        "Actor": actors or _actors(),
        "Scene": scenes,
    }


def _actors():
    return [
        character("Brand", "brand", "Fighter", 16),
        character("Cora", "cora", "Cleric", 13),
        character("Dell", "dell", "Halfling", 9, dexterity=12),
        character("Hob", "brand", "Fighter", 11, hit_points=7),
        monster("Ogre", "4d8+1", 19, 14, 4, ("Club", "1d10")),
        monster("Bandit", "1d8", 8, 13, 0, ("Sword", "1d8")),
        monster("Drunk", "1d4", 4, 10, -1),
        monster("Bouncer", "2d8", 9, 10, 1, ("Knife", "1d4")),
        monster("Doppelganger", "4d8", 18, 17, 3),
    ]


def _tokens():
    return [
        token("Brand", "Brand", 1, 1, linked=True),
        token("Hob", "Hob", 1, 2, linked=True),
        token("Dell", "Dell", 2, 0, linked=True),
        token("Cora", "Cora", 1, 4, linked=True),
        token("Ogre", "Ogre", 2, 1, size=2),
        token("Bandit 1", "Bandit", 2, 4),
        token("Bandit 2", "Bandit", 1, 5),
        token("Drunk", "Drunk", 0, 1),
        token("Bouncer", "Bouncer", 0, 2),
        token("Doppelganger", "Doppelganger", 0, 4, displayName=NAME_FOR_NOBODY),
    ]
