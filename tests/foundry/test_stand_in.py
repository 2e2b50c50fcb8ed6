"""The stand-in stays strict, or the other tests here would prove less than they seem to."""

from tests.foundry.plays import both_generations


def error_of(seat, script, token=None):
    return seat.run(f"try {{ {script} }} catch (error) {{ return error.message; }}", token)


@both_generations
def test_the_stand_in_refuses_what_foundry_would_and_its_socket_does_not_echo(table, referee, brand):
    assert "Invalid status ID" in error_of(referee, "await token.actor.toggleStatusEffect('held')", "Ogre")
    assert "lacks permission" in error_of(brand, "await token.actor.toggleStatusEffect('prone')", "Ogre")
    assert "lacks permission" in error_of(brand, "await token.update({ x: 0 })", "Ogre")
    assert "lacks permission" in error_of(brand, "await game.settings.set('tussle', 'push', false)")
    assert "not a registered" in error_of(referee, "game.settings.get('tussle', 'nothing')")
    assert "has no field" in error_of(referee, "await token.update({ colour: 1 })", "Ogre")
    assert "has no TUSSLE" in error_of(referee, "game.i18n.localize('TUSSLE.Nothing')")

    assert referee.run("return foundry.utils.cleanHTML('<font><b is-bold data-a>x</b></font>')") == '<b data-a="">x</b>'

    for seat in table.seats:
        seat.run("standIn.heard = []; game.socket.on('module.tussle', (_, sender) => standIn.heard.push(sender))")
    brand.do("game.socket.emit('module.tussle', {})")
    assert [seat.run("return standIn.heard") for seat in (referee, brand)] == [["brand00000000000"], []]
