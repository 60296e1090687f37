"""The blind table: simulated people who know no rules play a whole campaign, while checks watch for what misleads them.

The people (`people`, `regulars`, `habits`, `writing`) have only a `phone`, and what is on its `screen`. The `checks`
and the tally of `pace` may also look `backstage`. The `driver` keeps the clock and brings the two together.
"""
