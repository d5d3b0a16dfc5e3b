import sys

from diceytable_ls.cli.main import main

sys.exit(main())
