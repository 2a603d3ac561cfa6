"""Word, PowerPoint and Excel files (Office Open XML, transitional and strict)."""
