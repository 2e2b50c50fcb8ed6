"""What a public webhook is not told, and lean payloads."""

import pytest

from tests.webhooks.campaign import BROM

MIMIC = {"id": "foe", "name": "Mimic", "kind": "monster"}


def test_preparing_a_monster_tells_a_public_webhook_nothing_of_it(campaign, receive, courier):
    public, referees = receive(), receive()
    campaign.add(public.url)
    campaign.add(referees.url, audience="referee")
    courier()
    campaign.act({"type": "setup"}, combatants=[BROM, MIMIC])

    assert b"Mimic" in referees.wait_for(1)[0].body
    assert b"Mimic" not in public.wait_for(1)[0].body
    assert public.received[0].data["revision"] == 1


def test_a_setup_that_ends_a_hold_still_says_so(campaign, receiver, courier):
    campaign.grab()
    campaign.add(receiver.url)
    courier()
    campaign.act({"type": "setup"}, combatants=[{"id": "foe", "defeated": True}, MIMIC | {"id": "new"}])
    (delivery,) = receiver.wait_for(1)

    assert delivery.data["tokens"]["brom"]["statuses"] == []
    assert b"Mimic" not in delivery.body


@pytest.mark.both_databases
@pytest.mark.parametrize("form", ["json", "discord"])
def test_a_waiting_delivery_hides_a_name_made_secret_since_even_if_its_encounter_is_gone(
    campaign, receiver, courier, form
):
    campaign.add(receiver.url, format=form)
    campaign.act({"type": "grab", "actor": "brom", "target": "foe"}, combatants=[BROM, MIMIC])
    campaign.act({"type": "setup"}, combatants=[{"id": "foe", "public_name": "Chest"}])
    campaign.call("DELETE", "encounters/crypt")
    courier()
    body = receiver.wait_for(1)[0].body

    assert (b"Chest" in body, b"Mimic" in body) == (True, False)


@pytest.mark.parametrize(("wrestlers", "abridged"), [(20, False), (150, True)])
def test_a_lean_payload_is_under_20_kb(campaign, receive, courier, wrestlers, abridged):
    ids = [f"Scene.{'s' * 16}.Token.{number:016}" for number in range(20)] + list(map(str, range(wrestlers - 20)))
    campaign.act({"type": "setup"}, combatants=[{"id": who, "name": "Orc", "strength": 9} for who in ids])
    for one, other in zip(ids[::2], ids[1::2], strict=True):
        hit = [{"by": one, "for": "attack", "faces": [20]}]
        campaign.act({"type": "grab", "actor": one, "target": other}, dice=hit, rulings={"counter_attacks": "off"})
    lean, full = receive(), receive()
    assert campaign.add(lean.url).change(lean=True)["lean"]
    campaign.add(full.url)
    courier()
    (reply,) = campaign.pass_rounds()
    (short,), (whole,) = lean.wait_for(1), full.wait_for(1)

    assert len(short.body) < 20_000 < len(whole.body)
    assert (short.data["revision"], short.data["abridged"]) == (reply["revision"], abridged)
    assert len(short.data["events"]) == (0 if abridged else len(reply["events"]))
