"""Judging and making moves."""
