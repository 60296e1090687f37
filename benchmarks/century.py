"""Autocomplete and stalls in one run, so that their hundred years are played only once."""

from benchmarks import autocomplete, stalls
from benchmarks.figures import Figure, show
from benchmarks.rig import clones
from benchmarks.rig.wordy import wordy_database


def main() -> None:
    with wordy_database(__doc__) as (played, year):
        commands, size = clones.count(played, "journal") / year, played.stat().st_size / year
        show("A wordy campaign", [Figure("In a year", f"{commands:.0f} commands, {size / 1000:.0f} KB on disk")])
        autocomplete.report(played, year)
        stalls.report(played, year)


if __name__ == "__main__":
    main()
