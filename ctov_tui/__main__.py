import sys

from ctov_tui.cli import main

sys.exit(main())
