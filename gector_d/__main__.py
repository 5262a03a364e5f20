"""`python -m gector_d`, which is how `torchrun -m gector_d` starts the command."""

from gector_d.cli import main

if __name__ == "__main__":
    main()
