"""`python -m trickrules`."""

import sys

from trickrules.cli import main

if __name__ == "__main__":
    sys.exit(main())
