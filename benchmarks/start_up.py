"""Whether boards always come up on a slow computer: python benchmarks/start_up.py RUNS RATE

Each run opens a new page with a new kernel, slows the browser RATE times, and does Run All on six
boards, one with the x-ray. Each must show its cards and answer a click, with no page error.
"""

import argparse
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import Error

from tests.browser.lab import Notebook, Server, chromium
from tests.browser.test_start_up import SIX_BOARDS, run_all_and_play


def main(runs, rate):
    failures = 0
    with Server() as server, chromium() as browser:
        for run in range(1, runs + 1):
            start, outcome = time.monotonic(), "ok"
            with Notebook(server, browser, SIX_BOARDS) as lab:
                lab.throttle(rate)
                try:
                    run_all_and_play(lab)
                except (AssertionError, Error) as error:
                    failures += 1
                    outcome = f"FAILED: {error} {lab.errors}"
            print(f"Run {run} at {rate}×, {time.monotonic() - start:.0f} s: {outcome}", flush=True)
    print(f"{runs - failures} of {runs} runs passed")
    return bool(failures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=int)
    parser.add_argument("rate", type=int)
    sys.exit(main(**vars(parser.parse_args())))
