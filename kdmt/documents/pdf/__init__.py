"""PDF: paragraphs are rebuilt from the glyphs on a page, and set again in their places."""
