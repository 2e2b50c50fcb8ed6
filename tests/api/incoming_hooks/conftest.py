import pytest

CAST = [
    {"id": "brom", "name": "Brom", "strength": 16},
    {"id": "m1", "name": "Ogre", "kind": "monster", "strength": 19, "armor_class": 14},
    {"id": "m2", "name": "Ogre 2", "kind": "monster", "strength": 19},
    {"id": "m3", "name": "Doppelganger", "public_name": "Innkeeper", "kind": "monster", "strength": 15},
]


@pytest.fixture
def hook(api):
    """Posts with no Authorization header, in a campaign whose latest encounter is the crypt."""
    api.act("attic", {"type": "setup"}, combatants=CAST)
    api.act("crypt", {"type": "setup"}, combatants=CAST)

    def post(data=None, *, key=api.key, query=None, method="POST", **options):
        return api.app.test_client().open(f"/hook/{key}", method=method, data=data, query_string=query, **options)

    return post
