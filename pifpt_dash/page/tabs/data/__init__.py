"""Your data: the paper's method on anyone's solver."""

from pifpt_dash.page.tabs.data.runs import RunsSection as DataTab

__all__ = ["DataTab"]
