"""`python -m kdmt`, which is how `accelerate launch` starts it."""

from kdmt.cli import main

main()
