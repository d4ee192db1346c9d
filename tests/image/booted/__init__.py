"""Tests that share one boot, in any order."""
