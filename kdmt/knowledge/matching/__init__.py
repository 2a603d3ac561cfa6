"""From sentences to the terms that they hold, each in its sense."""
