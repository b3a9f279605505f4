import sys

from remi.cli.main import main

sys.exit(main())
