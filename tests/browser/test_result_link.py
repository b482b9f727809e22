"""A result goes from one phone to another in a link, with no server between them."""

from tests.drivers.static_host import StaticHost
from tests.walks.flows import HOME, open_example

CLIPBOARD = "navigator.clipboard.writeText = async (text) => { window.copied = text; };"


def test_a_friend_opens_the_link_sees_their_review_and_keeps_the_game(site, handset):
    with StaticHost(site) as host:
        phone = handset.open(host.link, CLIPBOARD)
        phone.is_ready_offline()
    open_example(phone)
    phone.tap("Results step")
    phone.tap("Skip to the end", then="Blue wins with 139")
    phone.tap("Share")
    phone.tap("Link and QR code", then="QR code of the result")
    phone.tap("Copy the link")
    link = phone.page.wait_for_function("window.copied").json_value()
    assert link.startswith(f"{host.link}#/r/1-")

    friend = handset.open(link[:-9])
    friend.sees("damaged or cut short")
    friend.tap("OK", then=HOME)
    friend.page.goto(link)
    friend.tap("Red, 115 points…", then="Red’s review")
    friend.tap("Back", then="A shared result")
    friend.page.reload()
    friend.tap("Keep it in my History", then="It is in your History.")
    friend.tap("Home", then="Blue won with 139")
