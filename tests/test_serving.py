"""Real servers: started together, stopped in mid-party, and killed."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor

from benchmarks.crashes import survive
from benchmarks.load.evenings import Evening
from benchmarks.load.line import Line
from benchmarks.load.phones import Log
from benchmarks.load.servers import laptop
from tests.phones import at_once
from tests.servers import Gunicorn, Server


def run_apart(coroutine):
    """After a browser test, Playwright's event loop has the main thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def with_two_phones(url, act):
    async def run():
        evening = Evening(url, 2, 0, Log())
        try:
            await evening.gather()
            await evening.host.catch_up()
            await asyncio.wait_for(act(evening), 60)
        finally:
            await evening.close()

    run_apart(run())


def test_every_acknowledged_write_survives_a_kill():
    with laptop() as running:
        trial = run_apart(survive(running, kills=3, seed=1))
    assert min(trial.log.moves, trial.log.photos) >= 3


def test_processes_that_start_together_migrate_once_and_share_a_key(postgres):
    url = postgres.create()
    servers = at_once(lambda _: Gunicorn(workers=1, database_url=url, hold=300), range(2))
    with servers[0] as one, servers[1] as other:

        async def move_on_one_and_watch_on_the_other(evening):
            guest = evening.phones[1]
            guest.line = Line(other.loopback_url)
            await guest.catch_up()
            held = asyncio.create_task(guest.poll())
            await evening.tap(evening.next_tap())
            assert await held
            assert guest.phase == "asking"

        with_two_phones(one.loopback_url, move_on_one_and_watch_on_the_other)


def test_past_the_cap_polls_are_short_and_moves_go_through(data_dir, monkeypatch):
    async def play(evening):
        polls = [asyncio.create_task(phone.poll()) for phone in evening.phones]
        short, (held,) = await asyncio.wait(polls, return_when=asyncio.FIRST_COMPLETED)
        assert short.pop().result() is False
        await evening.tap(evening.next_tap())
        assert await held

    monkeypatch.setenv("PARTYNIGHT_MOST_HELD", "1")
    with Server(data_dir, "--no-browser", "--hold", "300") as server:
        with_two_phones(server.loopback_url, play)


def test_ctrl_c_does_not_wait_for_held_polls(data_dir):
    async def stop(evening):
        held = asyncio.create_task(evening.host.poll())
        await evening.phones[1].catch_up()
        server.process.send_signal(signal.SIGINT)
        assert await asyncio.to_thread(server.process.wait, 60) == 0
        held.cancel()

    with Server(data_dir, "--no-browser", "--hold", "300") as server:
        with_two_phones(server.loopback_url, stop)
