"""How German addresses its reader, gives instructions, and is set."""
