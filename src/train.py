"""`python -m src.train OVERRIDES` in a checkout is `gistgraph train OVERRIDES`."""

import sys

from gistgraph.cli.main import main

if __name__ == "__main__":
    sys.argv.insert(1, "train")
    main()
