"""The files of office suites: Office Open XML, transitional and strict, and OpenDocument."""
