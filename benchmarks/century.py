"""Autocomplete and stalls in one run, so that their hundred years are played only once."""

from benchmarks import autocomplete, stalls
from benchmarks.rig.wordy import wordy_database


def main() -> None:
    with wordy_database(__doc__) as (played, year):
        autocomplete.report(played, year)
        stalls.report(played, year)


if __name__ == "__main__":
    main()
