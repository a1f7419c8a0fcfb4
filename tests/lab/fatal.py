"""Apart from the tests, so that each new worker has little to import."""

import os


def fatal_to_game_3(batch):
    if 3 in batch:
        os._exit(1)
    return list(batch), 0.001
