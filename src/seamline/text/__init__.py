"""Sentences, marks and layout: strings only."""
