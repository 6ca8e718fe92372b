import asyncio

from config import turnstile


async def test_a_request_that_finds_no_turn_is_told_so_and_the_next_gets_in(monkeypatch):
    monkeypatch.setattr(turnstile, "AT_ONCE", 1)
    monkeypatch.setattr(turnstile, "PATIENCE_S", 0.01)
    entered, leave, sent = asyncio.Queue(), asyncio.Event(), []

    async def slow(scope, receive, send):
        entered.put_nowait(scope)
        await leave.wait()

    async def send(event):
        sent.append(event)

    application = turnstile.in_turns(slow)
    first = asyncio.create_task(application("first", None, send))
    assert await entered.get() == "first"
    await application("second", None, send)
    assert (sent[0]["status"], entered.empty()) == (503, True)
    leave.set()
    await first
    await application("third", None, send)
    assert entered.get_nowait() == "third"
