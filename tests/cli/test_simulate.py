"""`trickrules simulate`."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import trickrules as tr
from tests.cli.support import command

DIED = "trickrules: A worker process died. If memory ran out, try fewer --workers."


def test_simulate_gives_a_table_or_json(run):
    command = (
        "simulate pickle --players 2 --target 20 --no-trump no --jump-bids --seed 1 --matches 8"
    )
    data = json.loads(run(f"{command} --start-scores 5,0 --json"))
    assert data == json.loads(run(f"{command} --start_scores [5,0] --json"))
    options = data["rules"]["options"]
    assert (options["no_trump"], options["jump_bids"], options["start_scores"]) == (
        False,
        True,
        [5, 0],
    )
    assert (sum(data["wins"]), data["seed"]) == (8, "1")
    assert f"{data['win_rates'][0]['value']:.1%}" in run(f"{command} --start-scores 5,0")
    one = json.loads(run("simulate highlow-cross --matches 1 --json"), parse_constant=pytest.fail)
    assert one["mean_scores"][0]["low"] is None
    assert "(too few to tell)" in run("simulate highlow-cross --rounds 1 --matches 7")


def test_a_failed_simulation_leaves_its_record(run):
    out = run("simulate --max-steps 5 pickle --players 2", status=2)
    assert "trickrules replay trickrules-1.json" in out
    game = tr.load("trickrules-1.json")
    assert (game.step, game.rules.players) == (5, 2)


def group_of(leader):
    """The command lines of the living processes in a group, by their ids."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _, group, *_ = (folder / "stat").read_text().rpartition(")")[2].split()
            if int(group) == leader and state != "Z":
                found[int(folder.name)] = (folder / "cmdline").read_text()
    return found


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("whom", "name", "status", "message"),
    [
        ("all", "SIGINT", 130, ""),
        ("command", "SIGTERM", 143, ""),
        ("command", "SIGKILL", -9, None),
        ("worker", "SIGKILL", 2, DIED),
    ],
)
def test_however_it_is_stopped_no_worker_is_left(whom, name, status, message):
    def workers():
        found = [pid for pid, line in group_of(process.pid).items() if "spawn_main" in line]
        return found if len(found) == 2 else None

    endless = "simulate pickle --target 1000000 --max-steps 100000000 --bots search --workers 2"
    with subprocess.Popen(
        command(endless),
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            worker = min(wait_for(workers))
            pid = {"all": -process.pid, "command": process.pid, "worker": worker}[whom]
            os.kill(pid, getattr(signal, name))
            _, errors = process.communicate(timeout=30)
            wait_for(lambda: not group_of(process.pid))
        finally:
            if group_of(process.pid):
                os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == status
    if message is not None:  # After SIGKILL, Python warns of the semaphores that it frees.
        assert " ".join(errors.split()) == message
