"""A page's connection to a table, with no page."""

from companion.ui.shell.client import TableClient
from companion.ui.shell.device import Device


def client_of(table, device_id="host"):
    device = Device()
    device.id = device_id
    return TableClient(table, device)
