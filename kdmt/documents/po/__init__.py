"""Gettext PO and POT."""
