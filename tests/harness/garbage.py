"""A plugin for pytest that collects garbage between tests. It is loaded first, to cover the imports of the rest."""

import gc

gc.disable()


def pytest_collection_finish():
    """Going over every imported module again and again would take a good part of the run."""
    gc.freeze()
    gc.set_threshold(1_000_000)
    gc.enable()


def pytest_runtest_logstart():
    """Free all that the last test made in one pass. During a test, most of it would survive several."""
    gc.collect(0 if gc.get_count()[1] < 100 else 1)
