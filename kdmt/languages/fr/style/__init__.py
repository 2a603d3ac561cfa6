"""How French addresses its reader, gives instructions, and is set."""
