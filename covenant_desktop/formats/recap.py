"""A chapter's log as Markdown."""

import re

from covenant_desktop.controller.campaign import Campaign, LogQuery, Period


def spans(periods: list[Period], head: int) -> list[tuple[Period, int]]:
    """Each period with its last action."""
    return list(zip(periods, [*(period.first - 1 for period in periods[1:]), head], strict=True))


def _literal(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>#|&~])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped)


def recap(campaign: Campaign, chapter: int, for_players: bool = True) -> str:
    """For players it holds only the lines that were public when they happened."""
    lines = [f"# {_literal(campaign.state.settings.title)}: chapter {chapter}{'' if for_players else ' (FM only)'}"]
    heading = written = ""
    for period, last in spans(campaign.periods(), campaign.head):
        if period.chapter != chapter:
            continue
        for entry in reversed(campaign.log(LogQuery(period.first, last, public=for_players))):
            # The action that ends a scene opens the next period, but it reads as the end of the scene.
            if entry.action != period.first or period.phase == "scene" or not heading:
                heading = period.name
            if heading != written:
                lines += ["", f"## {_literal(heading)}", ""]
                written = heading
            lines += (f"- {_literal(note.text)}" for note in entry.notes)
        heading = period.name
    return "\n".join(lines) + "\n"
