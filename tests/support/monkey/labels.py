"""What each label promises, by the page of the right panel that it is on. A control that is not here fails the test.

Each key is a regular expression for a whole label, in which names stand as <card>, <area>, <map> and <plan>.
"""

import re
from functools import cache

from rules_core.model.areas import bounds
from rules_core.model.cards import Place
from rules_core.model.emblems import OUTSIDER_COLOURS, PARTY_COLOURS
from rules_core.model.state import State
from tests.support.monkey import promises as p
from tests.support.monkey.promises import LEFT_ALONE, Promise, confirms, does, opens_a_form, opens_a_menu, saves, shows

PEOPLE = "Ada", "Brin", "Żó <b>", "R&D", "Cato", "Dee", "Eshe"
ROOMS = "Galley", "Vault", "Dock & yard", "Lair"
AMOUNTS = "7", "30", "120"
AREA = "(?:<map> ▸ )?<area>"
MOVE = "(?:Move to|Where it is)"
START = f"(?:{MOVE} ▸ )?Start in"
COPY = "(?:Make numbered copies|Make copies|Copy)"
AIM = "(?:Aim a bid at|Attack someone|Help someone)"
LINK = "(?:Link to|Link the selected area to)"
WHO = r"(?:<card>(?:(?:,| and| to) (?:<card>|\d+(?: others)?)| ×\d+)*)"
JOINS = "(?: · joins the cast)?"
REVEALS = "(?: · reveals .*)?"
TRACK = "(?:(?:Options for the track|Earlier tracks ▸ .*) ▸ )?"
SPEND = "(?:Ways to spend:|More for .* ▸)"

# Files, dialogs, other windows, the past and the view have tests of their own.
ELSEWHERE = (
    "New campaign|Open|Open the sample|Start the sample afresh|Save a copy|Backups|Print|Quit|Export .*|Import .*",
    "Choose (a|a background|the card's) picture|Picture: click to choose, or drop one here",
    "Backdrop|Choose a backdrop|Take the backdrop away|Turn the handout's page",
    "Move and stretch the picture|Draw an area corner by corner|Split an area with a cut",
    "Make characters",
    "Name the unnamed areas|Show the whole picture to the players|Players see all of the picture",
    "Party table|House rules|Find anything|Guide|Rules reference|Open the (log )?folder|About Covenant Companion",
    "Players' screen|Blank the players' screen|Choose the players' monitor|Players' phones|Ping the selection",
    "Look one action (back|on)|Write a note in the log|Search (the log|cards)( =)?|Filter the log to one card ▸ .*",
    "Fit the map|Show where play is|Zoom (in|out)",
    "Light theme|Go to the (card list|next pane)|(Compact c|C)ard list|Timeline and log",
    "Edits",
    # The Notes tab
    "(Scenes|Campaign pages|Summaries|Who has it): (?!\\+ Page).*|Handouts: (?!\\+ Text).*",
    "(Note|Title|Page's text|Handout's text|Notes on the handout) =|Edit the text|Done editing|Back to the last note",
    "(Present|Take down) (?!the portrait|the last chapter).*|Give (.* )?to|More for this (page|handout)",
    "Read the (rest|note of the area just entered)|Open the screen|Bring it back",
    "New handout from a picture|Choose the handout's picture|Paste a picture as a handout",
    r"Why\?|Show this card's history|Dismiss( the (tip|hint))?",
)

ANYWHERE = {
    "|".join(ELSEWHERE): LEFT_ALONE,
    "Escape": shows(p.escapes),
    "Close the card": shows(lambda s: s.after.form is s.before.form and "Close the card" not in s.after.shows, 200),
    "Undo(: .*)?": Promise(lambda s: p.goes_to_action(s, -1), 3),
    "Redo(: .*)?": Promise(lambda s: p.goes_to_action(s, 1), 15),
    "Reopen the undone bid|Reopen it": p.opens_a_bid(5),
    "Change or strike an earlier action": opens_a_menu(1.5),
    "Change or strike an earlier action ▸ .* ▸ Change": opens_a_form("ChangePanel", "Changing", 3),
    "Change or strike an earlier action ▸ .* ▸ Strike": opens_a_form("StrikePanel", "Strike"),
    "Star the latest line, for the summary": does(lambda s: s.state.stars != s.before.state.stars, 0.5),
    "Present the last chapter's summary": does(lambda s: s.state.handouts[s.clock.presented].summary_of),
    "Draft a summary of the last chapter": Promise(
        lambda s: [each.summary_of for each in s.new("handouts")] in ([], [s.clock.chapter - 1], [s.clock.chapter]), 0.3
    ),
    "Bring the party": LEFT_ALONE,
    "Waive the rule for this one action|Reveal it": does(lambda s: s.actions == 1, 10),
    # The selection
    "Click <card>": p.selects(8),
    r"Ctrl\+click <card>": shows(
        lambda s: (s.named[0].id in s.after.selection) != (s.named[0] in s.selected),
        lambda now, _: 30 if now.page == "CardPanel" else 2,
    ),
    "Click the floor of <area>": shows(lambda s: len(s.after.selection) == 1, 2),  # or of a door that lies there
    "Right-click (<card>|the floor of <area>)|More": opens_a_menu(2),
    "Select the (next|previous) area": shows(
        lambda s: {*s.after.selection} & {*s.state.areas} or not s.state.areas_on(s.before.map_id), 0.3
    ),
    "The eye of <card>": does(lambda s: s.named[0].hidden != s.control.shows),
    "Hide from the players": does(lambda s: all(thing.hidden for thing in s.selected), p.on_several(1)),
    "Reveal to the players": does(lambda s: not any(thing.hidden for thing in s.selected), p.on_several(4)),
    "Hidden from the players": p.ticks(lambda thing: thing.hidden),
    "Rename": shows(lambda s: s.after.focus == "Name" or s.it.id in s.state.links, 0.2),
    "Delete": does(lambda s: not s.selected, 0.3),
    "Name =": p.saves_a_name(*PEOPLE, weight=0.3),
    "FM notes =": saves(lambda thing: thing.fm_notes, "A secret", "Another", then="Tab"),
    # Notes and handouts
    "Notes tab|Notes": shows(lambda s: s.after.selection == s.before.selection, 0.1),
    "Cards tab": shows(
        lambda s: "Search cards =" in s.after.shows, lambda now, _: 0 if "Search cards =" in now.shows else 20
    ),
    "New page|Campaign pages: \\+ Page": does(lambda s: len(s.new("pages")) == 1, 0.1),
    "New handout|Handouts: \\+ Text": does(lambda s: len(s.new("handouts")) == 1, 0.1),
    "Present the portrait": does(lambda s: s.state.handouts[s.clock.presented].picture == s.it.picture, 0.1),
    "Take the handout down": does(lambda s: s.clock.presented is None),
    "End the chapter or the story": opens_a_menu(0.3),
    # Cards
    "New character": opens_a_form("NewCard", "New character", p.wants(4, State.characters)),
    "New item|New gear": opens_a_form("NewCard", "New item"),
    "Library": opens_a_form("LibraryPanel", weight=lambda now, _: 10 if now.page == "PlanPanel" else 2),
    "Save to the library": shows(lambda s: all(card.name in s.after.library for card in s.selected)),
    "Edit the card": shows(lambda s: s.selected[1:] or s.after.chosen("Side of the card") == "Edit", 0.3),
    "Bench": does(lambda s: all(card.benched for card in s.characters), p.on_several(4)),
    "Bring off the bench": does(lambda s: not any(card.benched for card in s.characters), p.on_several(8)),
    f"{MOVE}|{COPY}|Arm|Arm each|Weapon or armour": opens_a_menu(0.7),
    f"{MOVE} ▸ {AREA}": does(lambda s: p.all_go(s, lambda card: p.stands_in(card, s.named[-1])), 5),
    f"{MOVE} ▸ Held by ▸ <card>": does(lambda s: p.all_go(s, lambda card: card.place.holder == s.named[0].id)),
    f"{MOVE} ▸ Off the map": does(lambda s: p.all_go(s, lambda card: card.place == Place())),
    f"{START} ▸ {AREA}": does(lambda s: p.all_start(s, Place(s.named[-1].id)), 5),
    f"{START} ▸ Held by ▸ <card>": does(lambda s: p.all_start(s, Place(holder=s.named[0].id))),
    f"{START} ▸ Off the map": does(lambda s: p.all_start(s, Place())),
    f"{COPY} ▸ [12] cop(y|ies)": does(lambda s: len(s.new("cards")) == s.numbers[0] * (1 + len(p.gear(s)))),
    rf"{COPY} ▸ \d+ copies": LEFT_ALONE,  # a crowd would slow the walk
    "Give to": opens_a_menu(0.5),
    "(.* ▸ )?Give to (▸ )?(All \\d+ to ▸ )?([Aa]nother ▸ )?<card>": does(p.gives_gear, 0.3),
    "(Arm|Arm each|Weapon or armour) ▸ .*": does(lambda s: p.arms(s)),
    "Deal damage": shows(lambda s: s.after.focus == "Damage"),
    "Add a condition|Conditions: \\+ Add": opens_a_form("ConditionTask"),
    # Bids
    f"{AIM}|Pay to move to": opens_a_menu(2),
    f"{AIM} ▸ .*<(card|area)>.*": p.opens_a_bid(5),
    f"Pay to move to ▸ {AREA}|General bid|A hazard": p.opens_a_bid(),
    f"{SPEND} (Use|Tap|Exhaust|Burn)": does(lambda s: p.spends(s, s.last_words), 0.5),
    f"{SPEND} Destroy .* for good": does(lambda s: p.spends(s, "destroy"), 0.2),
    f"{SPEND} Make ready": does(p.makes_ready),
    r"Use: .* · \w+|More for .* ▸ .* \(\w+\)": does(lambda s: p.spends(s, re.findall(r"\w+", s.label)[-1]), 0.5),
    "More for .* ▸ Open its card": p.selects(),
    "More for [^▸]*": opens_a_menu(0.3),
    # Stances and tracks
    "Show as (a friend|neutral|a foe)": does(
        lambda s: all(c.stance == s.label.split()[-1] for c in s.selected if s.state.is_outsider(c)), 0.5
    ),
    "Start a track": opens_a_form("TrackForm", "New track", 0.5),
    "Open the next exchange": p.opens_a_bid(3),
    "Options for the track|Earlier tracks": opens_a_menu(0.5),
    f"{TRACK}Give .* a mark": does(lambda s: p.marks(s.state) == p.marks(s.before.state) + 1),
    f"{TRACK}Take a mark from .*": does(lambda s: p.marks(s.state) == p.marks(s.before.state) - 1),
    f"{TRACK}Change the track": opens_a_form("TrackForm", "Change a track"),
    f"{TRACK}Hide the track": does(lambda s: p.hidden_tracks(s.state) == p.hidden_tracks(s.before.state) + 1, 0.3),
    f"{TRACK}Reveal the track": does(lambda s: p.hidden_tracks(s.state) == p.hidden_tracks(s.before.state) - 1),
    f"{TRACK}End the track": does(lambda s: len(s.state.tracks) == len(s.before.state.tracks) - 1),
    # Game time
    "Plan a scene": does(lambda s: s.after.selection == (s.new("plans")[0].id,) and s.clock == s.before.clock, 1.5),
    "Start an unplanned scene": does(p.starts, 0.7),
    "Start the next planned scene": does(lambda s: p.starts(s, s.before.state.waiting_plans()[0].title), 1),
    "Next turn": does(p.passes_the_turn, 4),
    "Add a latecomer to the turn order": opens_a_menu(0.7),
    "Add a latecomer to the turn order ▸ <card>": does(lambda s: s.named[0].id in s.clock.in_order, 4),
    "Add a latecomer to the turn order ▸ Everyone else here": does(p.all_here_join, 4),
    "Let the selected characters share one turn": does(
        lambda s: any({card.id for card in s.characters} <= set(place) for place in s.clock.order), 0.5
    ),
    "End the scene": opens_a_form("Ending", "End the scene", 2),
    "End the chapter": opens_a_form("Ending", "End the chapter", 1.5),
    "End the story": opens_a_form("Ending", "End the story", 0.3),
    "Give awards": opens_a_form("GivingAwards", "Give awards", 0.3),
    "Start the next chapter": does(lambda s: s.clock.chapter == s.before.clock.chapter + 1, 0.3),
    # Maps
    "Move tokens and aim bids": p.uses_tool("play", lambda now, _: 0 if now.tool == "play" else 300),
    "Edit areas and links": p.uses_tool("edit", 0.5),
    "Draw a rectangular area|Draw an area": p.uses_tool("rectangle", 0.7),
    "New area": does(
        lambda s: [area.map for area in s.new("areas")] == [s.after.map_id], p.wants(2, lambda state: state.areas)
    ),
    "New map": does(lambda s: [each.id for each in s.new("maps")] == [s.after.map_id], 0.5),
    "This map's name and picture": shows(lambda s: s.after.selection == (s.before.map_id,), 0.3),
    "Play on this map, and show it to the players": does(lambda s: s.clock.live_map == s.before.map_id, 3),
    "Play on the stage": does(lambda s: s.clock.live_map is None, 0.3),
    "Play on the map": does(lambda s: s.clock.live_map is not None, 8),
    "Bring into the scene": does(lambda s: any(card.id in s.clock.called for card in s.selected)),
    "Maps|Look at another map": opens_a_menu(0.5),
    "(Maps|Look at another map) ▸ <map>(  ·  in play)?": shows(lambda s: s.after.map_id == s.named[0].id, 4),
    "(Maps|Look at another map) ▸ The stage(  ·  in play)?": shows(lambda s: s.after.map_id is None, 0.3),
    LINK: opens_a_menu(p.wants(2, lambda state: state.links)),
    "Split|Merge with": opens_a_menu(),
    f"{LINK} ▸ {AREA}": does(lambda s: p.are_linked(s, s.it, s.named[-1]), 8),
    "Turn the map a quarter": Promise(
        lambda s: (
            s.before.state.maps[s.before.map_id].picture  # that is turned a moment later
            or all(
                bounds(area.outline)[2:] == bounds(s.was(area).outline)[:1:-1]
                for area in s.state.areas_on(s.before.map_id)
            )
        ),
        0.2,
    ),
    "Link areas that touch": does(lambda s: s.new("links"), 0.2),
    "Split ▸ Into (left and right|top and bottom)": does(lambda s: len(s.new("areas")) == 1),
    "Split ▸ Into pieces of about 10 m|Divide into areas of about 10 m": does(lambda s: s.new("areas"), 0.1),
    "Merge with ▸ <area>|Merge the selected areas": does(lambda s: len(s.state.areas) < len(s.before.state.areas)),
    "Mark as unexplored": does(lambda s: all(area.unexplored for area in s.selected)),
    "Mark as explored": does(lambda s: not any(area.unexplored for area in s.selected)),
    "Mark the whole map as unexplored": does(
        lambda s: all(a.unexplored for a in s.state.areas_on(s.before.map_id)), 0.5
    ),
    "Mark the whole map as explored": does(
        lambda s: not any(area.unexplored for area in s.state.areas_on(s.before.map_id)), 0.5
    ),
    "(Kind: )?(Open|Door|Locked|Window|Ladder)": does(lambda s: s.it.kind == s.last_words.lower()),
    "Make it one way": does(lambda s: s.it.one_way),
    "Open it both ways|Direction: Both ways": does(lambda s: not s.it.one_way),
    "Turn round": does(lambda s: s.it.a == s.was(s.it).b),
}

# A drag is held to the label that follows the pointer.
DROPS = {
    "Let go over .*|Already (off the map|on the stage)|No friend to rally in <area>": shows(lambda s: True),
    f"Place <card> in <area>(, for nothing)?{REVEALS}": does(lambda s: p.moves(s, cost=0)),
    f"Place {WHO} in <area>{REVEALS}": does(
        lambda s: p.all_go(s, lambda card: p.stands_in(card, next(a for a in s.named if a.id in s.state.areas)))
    ),
    f"Bring in {WHO}|Set {WHO} down on the stage": does(
        lambda s: s.clock.called and all(s.state.is_present(card.id) for card in s.named)
    ),
    "Take <card> off the map": does(lambda s: s.named[0].place == Place()),
    f"Take {WHO} off the map": does(lambda s: p.all_go(s, lambda card: card.place == Place())),
    r"Move <card> to <area>: (\d+ areas, )?costs \d+.*": does(lambda s: p.moves(s, cost=s.numbers[-1])),
    "<card> drives <card> to <area>: .*": does(lambda s: p.stands_in(*s.named[1:3])),
    "<card> carries <card>": does(lambda s: s.named[1].place.holder == s.named[0].id),
    "(Give <card> to|Put <card> in) <card>": does(lambda s: s.named[0].place.holder == s.named[1].id),
    f"<card> carries {WHO}": does(lambda s: p.all_go(s, lambda card: card.place.holder == s.named[0].id)),
    f"(Give {WHO} to|Put {WHO} in) <card>": does(
        lambda s: p.all_go(s, lambda card: card.place.holder == s.named[-1].id)
    ),
    f"Start {WHO} in <area>{JOINS}": does(lambda s: p.dragged_start(s, s.named[:-1], area=s.named[-1].id)),
    f"Start {WHO} (with|in) <card>{JOINS}": does(lambda s: p.dragged_start(s, s.named[:-1], holder=s.named[-1].id)),
    f"Start {WHO} (off the map|on the stage){JOINS}": does(lambda s: p.dragged_start(s, s.named)),
    "(Attack|Oppose|Heal|Treat|Rally|Repair|Diagnose) (<card>|everyone in <area>).*": p.opens_a_bid(),
    "Refused: .*": shows(lambda s: True),  # an aimed bid may still open, for the FM to waive the rule
    "A new rectangle": does(lambda s: len(s.new("areas")) == 1),
    "Link <area> to <area>": does(lambda s: p.are_linked(s, *s.named)),
}

FORM = {"Cancel|Close the library": shows(lambda s: s.after.form is None, 6)}

CONDITION = {
    "Condition =": p.holds_text("Dazed", "Rust"),
    "Common conditions: .*": shows(lambda s: s.after.shows["Condition ="] == s.last_words, 8),
    "(Kind|Tier of the drain) ▸ .*": p.is_chosen(),
    "(Difficulty to (identify|remove)|Disadvantages|Drain) =": p.holds_text("1", "2"),
    "Known: .*|Hinders only: .*": p.flips(),
}

DAMAGE = {
    "Damage =": p.holds_text(*AMOUNTS, "400", weight=4),
    r"Weapon damage: \d+": shows(lambda s: s.after.shows["Damage ="] == s.last_words, 2),
    "Tier: .*": p.is_chosen(0.5),
    "Deal": does(p.deals_damage, 25),
}

AWARDS = {
    "(Tokens for|Long-term damage restored to) .* =": p.holds_text("1", "2"),
    "<card> met the goal .*": p.flips(),
}

LATER = {"Allow it|Strike it too|Choose again": shows(lambda s: s.after.form is s.before.form, 10)}

PAGES = {
    "ScenePanel": {
        "<plan>": p.selects(10),
        "Start <plan>": does(lambda s: p.starts(s, s.named[0].title)),
        "Scene title =": does(lambda s: s.clock.title == s.typed, 0.3)._replace(texts=("Ambush",), then="Return"),
        "Add downtime for <card>": opens_a_menu(15),
        "Add downtime for <card> ▸ (Gather information|Sneak|Heal)": does(
            lambda s: p.downtime_taken(s) == [s.last_words] and s.clock.downtime[-1].who == s.named[0].id
        ),
        "Add downtime for <card> ▸ Craft gear": opens_a_form("DowntimePanel", "crafts", 3),
        "Add downtime for <card> ▸ Buy gear": opens_a_form("DowntimePanel", "buys"),
        "Add downtime for <card> ▸ Learn an ability": opens_a_form("DowntimePanel", "learns", 2),
        "Add downtime for <card> ▸ Upgrade gear ▸ <card>": opens_a_form("_Upgrading", "upgrades", 2),
        "Add downtime for <card> ▸ Something else": shows(lambda s: s.after.focus == "Downtime action", 0.5),
        "Downtime action =": does(lambda s: p.downtime_taken(s) == [s.typed])._replace(
            texts=("Carouse",), then="Return"
        ),
        "Open the card|Conditions: .*": shows(lambda s: s.after.selection == (s.before.in_turn,), 0.5),
        "Who acts: <card> · .*": shows(lambda s: s.after.in_turn == s.named[0].id),
        "Traits: .*": Promise(lambda s: s.after.menu_is_open or p.spends(s, "tap")),
    },
    "TrackForm": FORM
    | {
        "Kind of track: .*": p.is_chosen(2),
        "(Name|First side|Second side) =": p.holds_text("Race", "Us <b>", "Them"),
        "Goal =": p.holds_text("2", "7"),
        "Momentum: .*|Hidden from the players": p.flips(),
        r"Start \(Enter\)": confirms(lambda s: s.new("tracks")[0].goal == int(s.before.shows["Goal ="])),
        r"Add \(Enter\)": confirms(lambda s: p.has_the_track(s) and s.state.tracks == s.before.state.tracks),
        r"Save \(Enter\)": does(p.has_the_track, 30),
    },
    "PlanPanel": {
        "Add a track": opens_a_form("TrackForm", "for the plan", 0.5),
        "Planned tracks: [^▸]*": opens_a_menu(0.5),
        "Planned tracks: .* ▸ Change": opens_a_form("TrackForm", "for the plan"),
        "Planned tracks: .* ▸ Remove": p.lengthens(lambda plan: plan.tracks, -1),
        "Name =": p.saves_a_name("Betrayal", "The heist", "Landfall"),
        "Title for the players =": saves(lambda plan: plan.public_title, "Dusk", "A knock", weight=1),
        "Map ▸ <map>": does(lambda s: s.it.map == s.named[0].id, 4),
        "Map ▸ The stage": does(lambda s: s.it.map is None, 0.2),
        "Add to the cast": opens_a_menu(8),
        "Add to the cast ▸ (An item ▸ )?<card>": does(lambda s: p.cast_of(s.it)[-1] == s.named[0].id, 4),
        "Add to the cast ▸ All of: .*": does(
            lambda s: all(c.id in p.cast_of(s.it) for c in s.state.characters() if c.side == s.last_words), 4
        ),
        "Starting place ▸ <area>": does(
            lambda s: p.cast_rows(s.state, s.it)[s.control.nth][0].start.area == s.named[0].id, 2
        ),
        "Starting place ▸ (<card>|Apart)": LEFT_ALONE,  # offered only where it is chosen already
        "Starting place ▸ Off the map": does(
            lambda s: p.cast_rows(s.state, s.it)[s.control.nth][0].start == Place(), 0.3
        ),
        "Starting place ▸ (No move|At the edge)": does(
            lambda s: p.cast_rows(s.state, s.it)[s.control.nth][0].start is None, 0.3
        ),
        "Earlier in the turn order": does(p.raises_the_row),
        "Options for this (turn|plan)|Add loot": opens_a_menu(),
        "Options for this turn ▸ Share the turn above": does(lambda s: p.rows_gained(s) == -1),
        "Options for this turn ▸ Give each a turn": does(lambda s: p.rows_gained(s) > 0),
        "Options for this turn ▸ (Hide from the players|Stop hiding)": LEFT_ALONE,
        "Options for this turn ▸ Take out of the cast": does(
            lambda s: p.rows_gained(s) == -1 and len(s.it.cast) < len(s.was(s.it).cast), 0.5
        ),
        "Options for this plan ▸ Start everyone where they are now": does(
            lambda s: all(m.start == s.state.cards[m.who].place for m in s.it.cast)
        ),
        "Options for this plan ▸ Earlier": does(lambda s: p.moves_the_plan(s, -1)),
        "Options for this plan ▸ Later": does(lambda s: p.moves_the_plan(s, 1)),
        "Options for this plan ▸ Delete": does(lambda s: s.before.selection[0] not in s.state.plans, 0.3),
        "Open the plan's notes": shows(lambda s: s.after.selection == s.before.selection, 0.1),
        "Cast from the library": opens_a_form("LibraryPanel", weight=3),
        "Add loot ▸ Make one up": opens_a_form("NewCard", "New item"),
        "Add loot ▸ (?!Make one up).*": does(p.adds_hidden_loot, 0.1),
        "Take one out of the loot": does(lambda s: len(s.it.cast) == len(s.was(s.it).cast) - 1, 0.3),
        "Start this scene": does(lambda s: p.starts(s, s.it.title)),
    },
    "CardPanel": DAMAGE
    | {
        "Side of the card: Play": p.is_chosen(3),
        "Side of the card: Edit": p.is_chosen(0.5),
        "(Maximum Discipline|Discipline|Discipline, Ties included) =": saves(lambda c: c.discipline, "350", "500"),
        "Scene damage =": saves(lambda card: card.damage.scene, "0", "7"),
        "Chapter damage =": saves(lambda card: card.damage.chapter, "0", "7"),
        "Long-term damage =": saves(lambda card: card.damage.long_term, "0", "7"),
        "Bring back into play": does(lambda s: not s.it.out, 5),
        "Conditions: .* ▸ Remove": p.lengthens(lambda card: card.conditions, -1),
        "Conditions: .* ▸ (Make unknown|Reveal to the players|Stop ignoring it)": does(p.changes_the_condition),
        "Conditions: .* ▸ Change": opens_a_form("ConditionTask", "Change a"),
        "Conditions: .* ▸ Save to the library": shows(lambda s: any(name in s.label for name in s.after.library)),
        r"Conditions: [^+].*": shows(lambda s: True, 0.5),  # a state, or a condition with its menu
        "(Passengers and features: Holds|Gear and occupants:) <card>": p.selects(0.3),
        "Passengers and features: .*": shows(lambda s: True, 0.1),
        "Ties: [^▸]*": opens_a_menu(0.3),
        "Ties: .* ▸ (Cut off|Mend|Lose for good): .*": does(lambda s: s.it.discipline == s.numbers[-2], 0.5),
        "Add a counter": shows(lambda s: s.after.focus == "New counter", 0.3),
        "New counter =": saves(lambda card: card.counter("Doses").name, "Doses", weight=5),
        "One more of .*": does(lambda s: s.it.counters[0].count == s.was(s.it).counters[0].count + 1),
        "One less of .*": does(lambda s: s.it.counters[0].count == s.was(s.it).counters[0].count - 1),
        "Count of .* =": saves(lambda card: card.counters[0].count, "2", "5"),
        "Stop counting .*": p.lengthens(lambda card: card.counters, -1),
        # Its editor
        "Add a goal": p.lengthens(lambda card: card.goals, 1),
        "Remove this Goal": p.lengthens(lambda card: card.goals, -1),
        "Player =": saves(lambda card: card.player, "Sam"),
        "Pronouns =": saves(lambda card: card.pronouns, "xi"),
        "(Designer's s|S)pecies =": saves(lambda card: card.species, "Human", "Moth"),
        r"Side( \(else its holder's\))? =": saves(lambda card: card.side, "party", "foes"),
        "Stance ▸ .*": does(lambda s: (s.it.stance or "not said") == s.last_words.lower(), 0.3),
        "Least usual bid =": saves(lambda card: card.usual_bid.least, "10", "20"),
        "Greatest usual bid =": saves(lambda card: card.usual_bid.most, "15", "35"),
        "Tech level =": saves(lambda card: card.tech_level, "0", "3"),
        "Size =": saves(lambda card: card.size, "4", "6"),
        "Take the usual size": does(lambda s: s.it.size != s.was(s.it).size),
        "Traits =": saves(lambda card: card.traits[0].name, "Medicine", "Stealth", weight=1),
        "Public notes =": saves(lambda card: card.notes, "Tall", then="Tab"),
        "Features =": saves(lambda card: card.features[0], "Sturdy"),
        r"Category \(for facilities\) =": saves(lambda card: card.category, "tool"),
        "Kind of item ▸ .*": does(lambda s: s.it.form == s.last_words.lower(), 0.3),
        "Sapient": p.ticks(lambda card: card.sapient),
        r"Benched \(absent\)": p.ticks(lambda card: card.benched),
        "Show its numbers even if not in the party": p.ticks(lambda card: card.numbers_shown),
        "|".join(map(str.capitalize, (*PARTY_COLOURS, *OUTSIDER_COLOURS))): does(
            lambda s: s.it.token_colour == s.label.lower(), 0.2
        ),
        "Add a Tie": p.lengthens(lambda card: card.ties, 1),
        "Remove this Tie": p.lengthens(lambda card: card.ties, -1),
        "Add an ability": p.lengthens(lambda card: card.abilities, 1),
        "Remove this Ability": p.lengthens(lambda card: card.abilities, -1),
        "Add a use": p.lengthens(p.uses_of, 1),
        "Remove this Use": p.lengthens(p.uses_of, -1),
        "As a weapon|As armour|An existing card|Who knows it well: \\+ Add": opens_a_menu(0.3),
        "As a weapon ▸ .*": does(lambda s: s.it.weapon),
        "As armour ▸ .*": does(lambda s: s.it.armour),
        "Remove its numbers as a weapon": does(lambda s: s.it.weapon is None, 0.3),
        "Remove its numbers as armour": does(lambda s: s.it.armour is None, 0.3),
        "Blast": p.ticks(lambda card: card.weapon.blast),
        "An existing card ▸ <card>": does(lambda s: s.named[0].place.holder == s.it.id),
        r"Who knows it well: \+ Add ▸ <card>": does(lambda s: s.named[0].id in s.it.familiar_to),
        "Who knows it well: <card>  ×": does(lambda s: s.named[0].id not in s.it.familiar_to),
        # The parts of its lists and of its gear's numbers are tested with the editor.
        "Goal's .*": LEFT_ALONE,
        "(Tie's|Ability's|Use's|Weapon's) .*|(What the use does|Range|Damage type|Protection|Made for) =": LEFT_ALONE,
        "(Way of spending|Cover) ▸ .*": LEFT_ALONE,
    },
    "GroupPanel": DAMAGE
    | {"Selected cards: <card> · .*": shows(lambda s: s.named[0].id not in s.after.selection, 0.5)},
    "AreaPanel": {
        "Name =": p.saves_a_name(*ROOMS),
        "Unexplored, until the party enters": p.ticks(lambda area: area.unexplored, 1),
        "Terrain: .*": does(lambda s: s.it.terrain == s.last_words.lower(), 0.5),
        "Height =": saves(lambda area: area.height, "0", "2"),
        "Floor: .*": does(lambda s: s.it.floor == s.last_words.lower(), 0.15),
        "Facilities =": saves(lambda area: area.facilities[0], "physical"),
        "Links: <area> · .*": shows(lambda s: s.after.page == "LinkPanel"),
        "Who is here: <card>": p.selects(0.5),
        "Who is here: Select all": shows(lambda s: s.after.page == "GroupPanel"),
        "Who is here: Nobody": shows(lambda s: s.after.selection == s.before.selection, 0.1),
    },
    "AreasPanel": {"Floor: .*": LEFT_ALONE},
    "LinkPanel": {
        "Direction: Only to <area>": does(lambda s: s.it.one_way and s.it.b == s.named[0].id, 0.5),
        "Go to: <area>": p.selects(0.5),
    },
    "MapPanel": {
        "Name =": p.saves_a_name("The ship", "The port"),
        "Metres to a square =": saves(lambda area_map: area_map.square_cm // 100, "1", "2"),
    },
    "NewCard": FORM
    | {
        "Name =": p.holds_text(*PEOPLE, weight=60),
        "Discipline =": p.holds_text("300", "80"),
        "(Side|Kind): .*": p.is_chosen(20),
        "Stance: .*": p.is_chosen(2),
        "Start from: .*|Hidden from the players|The party's, even if none of them holds it": p.flips(),
        r"Add \(Enter\)": confirms(p.adds_the_card, 100),
        r"Add as a foe \(Enter\)": confirms(lambda s: p.adds_the_card(s, "foes"), 100),
        "Add as a foe": confirms(lambda s: p.adds_the_card(s, "foes"), 50),
        r"Add to \w+ \(Enter\)": confirms(lambda s: p.adds_the_card(s, s.label.split()[2]), 100),
        r"Add to the party(?: \(Enter\))?": confirms(lambda s: p.adds_the_card(s, "party"), 50),
    },
    "DowntimePanel": FORM
    | {
        r"Learn \(Enter\)": confirms(p.learns),
        r"(Craft|Buy) \(Enter\)": confirms(lambda s: p.makes_the_bid(s) and len(p.downtime_taken(s)) == 1),
        "(Ability's name|Name|What it does) =": p.holds_text("Climbing", "Law", weight=30),
        r"The rules? (of this bid|for .*)|Why\?": LEFT_ALONE,
        ".* =": p.holds_text(*AMOUNTS),
        ".*": shows(lambda s: s.after.form is s.before.form),
    },
    "_Upgrading": FORM | {r"Upgrade \(Enter\)": confirms(lambda s: p.downtime_taken(s) == ["Upgrade gear"])},
    "ConditionTask": FORM
    | CONDITION
    | {
        "Save to the library": shows(lambda s: s.before.shows["Condition ="] in s.after.library),
        r"(Add|Change) it \(Enter\)": confirms(
            lambda s: all(s.before.shows["Condition ="] in [c.name for c in card.conditions] for card in s.selected)
        ),
    },
    "LibraryPanel": FORM
    | {
        "Search the library =": p.holds_text("a", "r", "bl"),
        "Shelves: .*": p.is_chosen(2),
        "Open to players": p.flips(),
        "Open the ordinary gear|What players may choose( ▸ .*)?": LEFT_ALONE,
        "How many: [12]": p.is_chosen(0.5),
        "How many: .*": LEFT_ALONE,  # a crowd would slow the walk
        r"Add (a copy|2 copies) \(Enter\)": confirms(p.copies_the_entry, 4),
        "Remove from the library": shows(lambda s: s.before.entry.name not in s.after.library),
        r"Bring it back \(Enter\)": shows(lambda s: s.before.entry.name in s.after.library, 5),
    },
    "GivingAwards": FORM | AWARDS | {r"Give them \(Enter\)": confirms(p.awards)},
    "Ending": FORM
    | AWARDS
    | {
        r"End the scene \(Enter\)": confirms(lambda s: s.clock.phase == "interstitial"),
        r"End the chapter \(Enter\)": confirms(lambda s: s.clock.phase == "intermission"),
        r"End the story \(Enter\)": confirms(lambda s: s.clock.story_ended),
        "Put the outsiders away": p.flips(),
        "Show every line": shows(lambda s: "Show every line" not in s.after.shows),
        r".*\.": p.flips(),  # a sentence about something that is due
    },
    "BidPanel": FORM
    | CONDITION
    | {
        r".* \(Enter\)": confirms(p.makes_the_bid),
        r"The rules? (of this bid|for .*)|Why\?": LEFT_ALONE,
        "What only you can judge|Start a track for this bid": opens_a_menu(0.5),
        "Start a track for this bid ▸ .*": does(lambda s: s.after.form.bid.track.track == s.new("tracks")[0].id),
        "Waive this rule|Give leave": p.flips(lambda _, tick: 1 if tick.shows else 10),
        ".* =": p.holds_text(*AMOUNTS, weight=150),
        # The rules core words the rest, and each only changes the form.
        ".*": shows(lambda s: s.after.form is s.before.form, 5),
    },
    "StrikePanel": FORM | LATER | {r"Strike it \(Enter\)": confirms(lambda s: p.amends(s, "Strike"))},
    "ChangePanel": FORM
    | LATER
    | {
        r"Change it \(Enter\)": confirms(lambda s: p.amends(s, "Change")),
        r"The rules? (of this bid|for .*)|Why\?": LEFT_ALONE,
        ".* =": p.holds_text(*AMOUNTS, weight=30),
        ".*": shows(lambda s: s.after.form is s.before.form, 2),
    },
    "drag": DROPS,
    "library drag": {
        "(Add|Give) .*": does(p.copies_the_entry),
        "Plan: Add .* to the (cast|loot)(, hidden)?": does(p.casts_the_entry),
        "(Refused: )?.* goes on an? (character|item)|Let go over .*|A plan cannot hold .*": shows(lambda s: True),
    },
}


@cache
def promise_of(page, label):
    """Gives the pattern that a blanked label has, and its promise; or None."""
    tables = PAGES.get(page, {}), ANYWHERE
    return next(
        ((key, promise) for table in tables for key, promise in table.items() if re.fullmatch(key, label)), None
    )
