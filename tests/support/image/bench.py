"""Flashes cards and boots them, and afterwards stops the guests and frees the cards' gigabytes."""

from contextlib import ExitStack
from unittest import mock

from tests.support import admin, browser, wire
from tests.support.image.card import EXTRAS, Card
from tests.support.image.guest import PATIENCE, virt

running = []


class Bench(ExitStack):
    def __init__(self, folders):
        super().__init__()
        self._folders = folders
        for client in (admin, browser, wire):
            self.enter_context(mock.patch.object(client, "PATIENCE", PATIENCE))

    def flash(self):
        card = Card(self._folders.mktemp("card"))
        self.callback(card.path.unlink)
        card.copy_in(*EXTRAS.iterdir())
        return card

    def power_on(self, card, *devices, machine=virt, **options):
        guest = machine(card, *devices, **options)
        running.append(guest)
        self.callback(running.remove, guest)
        self.callback(guest.pull_the_plug)
        return guest

    def boot(self, *devices, card=None, **options):
        return self.power_on(card or self.flash(), *devices, **options).wait_for_boot()
