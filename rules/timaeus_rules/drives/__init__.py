"""Drives and Traits: a light, setting-free game of d6s."""
