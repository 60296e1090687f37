"""The PluralKit client, against the mock."""

import asyncio

import pytest

from tests.harness.simulator.pluralkit import MockPluralKit
from timaeus_cogs.ui.pluralkit import NoSender, PluralKit


async def test_a_burst_keeps_under_the_rate_limit():
    mock, client = MockPluralKit(), PluralKit()
    mock.senders = {number: number + 100 for number in range(11)}
    async with mock.serving() as url:
        senders = await asyncio.gather(*(client.sender(url, number, 5) for number in range(12)))
    assert (senders, mock.refused) == ([*mock.senders.values(), NoSender.UNKNOWN_POST], 0)


@pytest.mark.parametrize("fault", ["silent", "garbled", "busy"])
async def test_after_a_fault_it_is_left_alone_for_a_while(fault):
    mock, client = MockPluralKit(), PluralKit()
    mock.fault = fault
    async with mock.serving() as url:
        answers = [await client.sender(url, 1, 0.3 if fault == "silent" else 5), await client.sender(url, 2, 5)]
    assert answers == [NoSender.NO_ANSWER] * 2
    assert 2 not in mock.asked
