"""A study's findings or a battle report as a file: to download, or for a command's `--out`."""

import json

from markupsafe import Markup

from warumpire.app.reports.document import BattleReport
from warumpire.lab.findings import Findings
from warumpire.lab.sheet import sheet
from warumpire.web.static_files import FOLDER
from warumpire.web.views import drawn


def _alone(template: str, css: str, *given: object) -> bytes:
    style = "".join((FOLDER / each).read_text("utf-8") for each in ("report_file.css", css))
    return drawn(template, "document", *given, Markup(style)).encode(errors="replace")


def written(found: Findings, map: str, format: str) -> bytes:
    if format == "json":
        return json.dumps(found, indent=2).encode() + b"\n"
    if format == "csv":
        return sheet(found)
    return _alone("studies/report.html", "report.css", found, Markup(map))


def as_html(report: BattleReport) -> bytes:
    return _alone("reports/report.html", "battle_report.css", report)
