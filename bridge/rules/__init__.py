"""Rulesets: each turns a situation and a weapon into labelled modifiers."""
