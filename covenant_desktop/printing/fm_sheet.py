"""Lays out the FM's own sheet: the one print that sees secrets."""

from collections.abc import Sequence
from dataclasses import replace

from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.presentation.card_words import condition_facts, dotted, ground_chips
from covenant_desktop.presentation.growth_words import tie_state
from covenant_desktop.printing import fm_map
from covenant_desktop.printing.flow import Section
from covenant_desktop.printing.fm_fighters import fighters
from covenant_desktop.printing.pages import Frame, Paper, Printout, moment
from covenant_desktop.printing.parts import cells, counter_row, heading, ruled, ticked, titled
from covenant_desktop.printing.primitives import Block, Span, Style, plate
from covenant_desktop.printing.text_layout import BOLD, LABEL, TEXT, rich, text, width_of
from rules_core.model.areas import Area
from rules_core.model.cards import Card
from rules_core.model.commands import End, StartScene
from rules_core.model.game_time import period_name
from rules_core.model.outcome import Due, Outcome
from rules_core.model.state import State, takers, yet_to_act
from rules_core.play.cooldowns import own_cooldowns
from rules_core.play.tracks import score_words
from rules_core.players.sight import is_hidden_away
from rules_core.prepare.commands import Batch

_GUTTER = 14


def due_at_scene_end(campaign: Campaign) -> tuple[Due, ...]:
    """Gives what is due when this scene ends or, between scenes, the next, in which nobody has yet taken a turn."""
    playing = campaign.state.clock.phase == "scene"
    outcome = campaign.preview(End("scene") if playing else Batch("Look ahead", (StartScene(order=()), End("scene"))))
    return outcome.due if isinstance(outcome, Outcome) else ()


def _secrecy(hidden: bool) -> Span:
    return "  HIDDEN" if hidden else "", LABEL


def _turn_order(state: State, width: float) -> Section:
    clock = state.clock
    rows: list[Block] = []
    for place in clock.order:
        spans: list[Span] = []
        for who in takers(state, place):
            spans += [(", " if spans else f"{len(rows) + 1}  ", TEXT), (state.cards[who].name, BOLD)]
            spans.append(_secrecy(is_hidden_away(state, state.cards[who])))
        if spans:
            mark = "  now" if set(place) & set(clock.active) else "" if yet_to_act(state, place) else "  has acted"
            rows.append(ruled(ticked([*spans, (mark, LABEL)], width), width, 15))
    counter = text(f"Round: now {clock.round}" if clock.phase == "scene" else "Round", width - 40)
    spare = ruled(ticked([], width), width, 15)
    rows = [ruled(counter.put(plate(34, 13, 3), width - 34, -0.5), width), *(rows or [spare] * 4)]
    return Section(heading("Turn order", width), rows, spare)


def _pending(state: State, due: Sequence[Due], width: float) -> Section:
    title = "When this scene ends" if state.clock.phase == "scene" else "When the next scene ends"
    rows = [ruled(ticked([(each.text, TEXT)], width), width, 15) for each in due]
    nothing = ruled(text("Nothing is pending.", width), width, 15)
    return Section(heading(title, width), rows or [nothing], ruled(Block(), width, 15))


def _tracks(state: State, width: float) -> Section:
    rows = []
    for track in state.tracks.values():
        score = f"  {score_words(track)}{', with momentum' * track.momentum}"
        rows.append(ruled(rich([(track.name, BOLD), _secrecy(track.hidden), (score, TEXT)], width), width, 15))
    return Section(heading("Tracks", width), rows)


def _discipline_row(state: State, card: Card, widths: Sequence[float]) -> Block:
    spent = (f"{each.name} {each.cooldown}" for each in own_cooldowns(card) if each.cooldown != "ready")
    ties = (f"{tie.name or 'a Tie'} {tie_state(tie)}" for tie in card.ties if tie_state(tie))
    status = "" if card.status == "active" else card.status
    about = dotted((card.side, status, "jury-rigged" if card.jury_rigged else "", *ties, *spent))
    name = [(state.full_name(card), BOLD), _secrecy(is_hidden_away(state, card)), (about and f"  {about}", TEXT)]
    row = cells(widths[:2], name, [(str(card.discipline), BOLD)])
    for place, value in enumerate((card.damage.scene, card.damage.chapter, card.damage.long_term, card.free), 2):
        # A long number takes a line of its own, and leaves the box its size.
        x, beside = sum(widths[:place]), width_of(str(value)) < widths[place] - 38
        row.put(plate(32, 13, 3, 1.4 if place == 5 else 0.6), x, -0.5)
        row.put(text(str(value)), x + 35 * beside, 0 if beside else 13)
    return ruled(row, sum(widths))


def _discipline(state: State, title: str, cards: Sequence[Card], width: float) -> Section:
    widths = (width - 46 - 4 * 60, 46, 60, 60, 60, 60)
    rows = [_discipline_row(state, card, widths) for card in cards]
    return Section(titled(title, widths, "MAX", "SCENE", "CHAPTER", "LONG-TERM", "FREE"), rows)


def _conditions(state: State, width: float) -> Section:
    widths = (width * 0.25, width * 0.53, width * 0.11, width * 0.11)
    rows = []
    for card in state.cards.values():
        for each in card.conditions:
            about = condition_facts(each)
            what = [(each.name, BOLD), _secrecy(not each.known), (f"  {about}", TEXT)]
            numbers = ([(str(n) if each.harmful else "", BOLD)] for n in (each.difficulty, each.remove_difficulty))
            rows.append(ruled(cells(widths, [(state.full_name(card), TEXT)], what, *numbers), width, 15))
    return Section(titled("Conditions", widths, "", "IDENTIFY", "REMOVE"), rows, ruled(Block(), width), 2)


def _counters(state: State, width: float) -> Section:
    kept = (
        replace(each, name=f"{state.full_name(card)}: {each.name}")
        for card in state.cards.values()
        for each in card.counters
    )
    return Section(heading("Counters", width), [counter_row(each, width) for each in kept])


def _ways_out(state: State, area: Area) -> str:
    ways = []
    for link in state.links.values():
        if area.id == link.a or (area.id == link.b and not link.one_way):
            other = state.areas[link.b if area.id == link.a else link.a]
            how = ", ".join(
                filter(None, (link.kind, "one way" if link.one_way else "", "hidden" if link.hidden else ""))
            )
            ways.append(f"{other.name} ({how})")
    return ", ".join(ways)


def _map(state: State, width: float) -> list[Section]:
    areas = state.areas_on(state.clock.live_map)
    if not areas:
        return []

    standing: dict[int, list[str]] = {area.id: [] for area in areas}
    for card in state.cards.values():
        if (card.is_character or card.place.holder is None) and (where := state.area_of(card.id)) in standing:
            standing[where].append(state.short_name(card) + (" (hidden)" if is_hidden_away(state, card) else ""))
    drawing = Block().add(text(state.maps[areas[0].map].name, width, Style(11, "title")), gap=3)
    drawing.add(fm_map.drawn_map(areas, list(state.links.values()), standing, width)).add(
        text(fm_map.KEY, width, TEXT, "centre")
    )
    widths, rows = (width * 0.28, width * 0.3, width * 0.42), []
    for number, area in enumerate(areas, 1):
        ground = dotted(chip.text for chip in ground_chips(area))
        name = [
            (f"{number}  ", LABEL),
            (area.name, BOLD),
            _secrecy(area.hidden),
            ("  UNEXPLORED" if area.unexplored else "", LABEL),
            (ground and f"  {ground}", TEXT),
        ]
        here, ways = ", ".join(standing[area.id]), _ways_out(state, area)
        rows.append(ruled(cells(widths, name, [(here, TEXT)], [(ways, TEXT)]), width))
    return [
        Section(heading("Map", width), [drawing]),
        Section(titled("Areas", widths, "WHO IS THERE", "WAYS OUT"), rows),
    ]


def fm_sheet(state: State, due: Sequence[Due], paper: Paper) -> Printout:
    clock, title = state.clock, state.settings.title
    frame = Frame(
        paper, "FM ONLY", "FORCE MAJEURE'S SHEET", title, moment(clock.story, clock.chapter, clock.scene, clock.phase)
    )
    width, flow = frame.width, frame.flow()
    narrow = round(width * 0.36)
    flow.add(
        Section(Block(), [rich([(period_name(clock.phase, clock.scene, clock.title), Style(18, "title"))], width)])
    )
    items = [card for card in state.cards.values() if not card.is_character]
    flow.add(_discipline(state, "Characters", state.characters(), width))
    flow.add(_discipline(state, "Items", items, width))
    flow.add(_conditions(state, width))
    flow.columns(
        (0, [_turn_order(state, narrow), _counters(state, narrow)]),
        (narrow + _GUTTER, [_pending(state, due, width - narrow - _GUTTER)]),
    )
    if state.tracks:
        flow.add(_tracks(state, width))
    fight = fighters(state, width)
    if fight.rows and fight.gap + sum(block.height for block in (fight.heading, *fight.rows[:3])) > flow.room:
        flow.turn_page()  # a row or two at the foot of a page would be overlooked
    flow.add(fight)
    notes = Section(heading("Notes", width), [], ruled(Block(), width))
    for section in _map(state, width):
        if section.rows[0].height > flow.room:
            flow.add(notes, fill=True)
        flow.add(section)
    flow.add(notes, fill=True)
    return Printout(f"{title} (FM only)", paper, frame.around(flow))
