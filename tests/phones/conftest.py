import pytest

from tests.support.browser import Browser, Phone
from tests.support.phones import BarePhone, turn_on
from tests.ui.conftest import fm, sit_down  # noqa: F401


@pytest.fixture
def host(fm):  # noqa: F811
    return turn_on(fm)


@pytest.fixture(scope="session")
def chromium(qapp):
    browser = Browser()
    yield browser
    browser.close()


def link_of(host, name):
    return host.link(name and host.campaign.state.card_named(name).id)


@pytest.fixture
def phone(chromium):
    """Gives a browser at a character's own link or, with no name, at the table's."""
    phones = []

    def opener(host, name=None, **how):
        phones.append(Phone(chromium, host, link_of(host, name), **how))
        phones[-1].sees("free of" if name else "")
        return phones[-1]

    yield opener
    for each in phones:
        each.close()
    assert [error for each in phones for error in each.errors] == []


@pytest.fixture
def bare():
    phones = []

    def opener(host, name=None, **how):
        phones.append(BarePhone(link_of(host, name), **how))
        return phones[-1]

    yield opener
    for each in phones:
        each.close()
