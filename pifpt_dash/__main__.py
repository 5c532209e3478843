"""`python -m pifpt_dash` is the `pifpt` command."""

from pifpt_dash.cli import main

raise SystemExit(main())
