"""Remi, the two-deck rummy of Serbia and Norway."""
