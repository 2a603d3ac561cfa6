"""Markdown: CommonMark with tables, footnotes, admonitions, maths and front matter."""
