import sys

from pqvp_study.cli import main

sys.exit(main())
