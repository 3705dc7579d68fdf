"""The older way to start the browser table. It is now the command `trickrules web`."""

import sys

from trickrules.cli import main

if __name__ == "__main__":
    sys.exit(main(["web", *sys.argv[1:]]))
