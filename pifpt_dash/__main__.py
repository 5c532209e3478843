"""`python -m pifpt_dash` is the `pifpt` command."""

from pifpt_dash.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
