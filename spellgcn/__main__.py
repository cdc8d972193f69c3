"""`python -m spellgcn` is the `spellgcn` command."""

import sys

from spellgcn.cli.main import main

sys.exit(main())
