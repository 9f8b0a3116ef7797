"""A full evening's table: six player characters and eight foes, each with a turn of xir own."""

PARTY = ["Mara", "Marek", "Ines", "Tobiah", "Kessa", "Oolu"]
FOES = ["Captain Marrow", "Sniper", *(f"Raider {n}" for n in range(1, 7))]
ORDER = [
    *("Mara", "Raider 1", "Marek", "Raider 2", "Captain Marrow", "Ines", "Raider 3"),
    *("Tobiah", "Raider 4", "Kessa", "Sniper", "Raider 5", "Oolu", "Raider 6"),
]

_AREAS = {
    "Med bay": (0, 0, 12, 9),
    "Gallery": (14, 0, 14, 9),
    "Bridge": (30, 0, 12, 9),
    "Reactor": (0, 11, 12, 12),
    "Spine": (14, 11, 14, 12),
    "Cargo bay": (30, 11, 12, 12),
}
_LINKS = [
    ("Spine", "Gallery", "open"),
    ("Spine", "Reactor", "door"),
    ("Spine", "Cargo bay", "open"),
    ("Gallery", "Med bay", "door"),
    ("Gallery", "Bridge", "door"),
]
_BLEEDING = {"name": "Bleeding", "difficulty": 20, "known": True, "drain": {"amount": 10}}
_CONDITIONS = [
    ("Marek", _BLEEDING),
    ("Marek", {"name": "Stunned", "difficulty": 15, "known": True, "disadvantages": 1}),
    ("Kessa", {"name": "Inspired", "difficulty": 0, "known": True}),
    ("Oolu", {"name": "Radiation", "difficulty": 15}),
    ("Raider 2", _BLEEDING),
    ("Raider 3", {"name": "Afraid", "difficulty": 10, "known": True, "kind": "mental"}),
]


def _player(name, area, traits, ties, ability):
    uses = [
        {"name": "Step in", "way": "tap", "text": "Defend in place of a friend in this area."},
        {"name": "Hold the door", "way": "exhaust", "text": "No one passes one link until your next turn."},
    ]
    return {
        "name": name,
        "discipline": 300,
        "area": area,
        "species": "human",
        "traits": traits,
        "ties": [{"name": tie} for tie in ties],
        "abilities": [{"name": ability, "uses": uses}],
    }


def _foe(name, area, discipline):
    return {"name": name, "discipline": discipline, "area": area, "side": "raiders", "traits": ["Fighting"]}


def _weapon(name, holder, damage, reach):
    weapon = {"damage": damage, "range": reach, "type": "kinetic"}
    return {"name": name, "discipline": 40, "holder": holder, "form": "weapon", "weapon": weapon}


def crowd_script():
    """In round 1 of a fight, on Mara's turn. "The last stand" is planned."""
    places = ["Spine", "Spine", "Spine", "Gallery", "Cargo bay", "Cargo bay"]
    return {
        "title": "The Boarding of the Lantern",
        "maps": ["The Lantern"],
        "areas": [
            {"name": name, "outline": [[x, y], [x + w, y], [x + w, y + h], [x, y + h]]}
            for name, (x, y, w, h) in _AREAS.items()
        ],
        "links": [{"a": a, "b": b, "kind": kind} for a, b, kind in _LINKS],
        "characters": [
            _player("Mara", "Spine", ["Fighting", "Tactics", "Rallying"], ["Her twin", "The fleet", "A vow"], "Guard"),
            _player("Marek", "Spine", ["Fighting", "Defense", "Athletics"], ["His twin", "Home", "Luck"], "Brace"),
            _player("Ines", "Spine", ["Medicine", "Diagnosis", "Treatment"], ["The clinic", "An oath"], "Triage"),
            _player("Tobiah", "Reactor", ["Repair", "Debug", "Piloting"], ["The Mule", "A debt"], "Spare Parts"),
            _player("Kessa", "Gallery", ["Fighting", "Defense", "Rallying"], ["The old regiment"], "Bulwark"),
            _player("Oolu", "Med bay", ["Stealth", "Perception", "Computers"], ["The roost"], "Echo Sense"),
            _foe("Captain Marrow", "Bridge", 250),
            _foe("Sniper", "Bridge", 120),
            *(_foe(f"Raider {n}", area, 100) for n, area in enumerate(places, 1)),
        ],
        "items": [
            *(_weapon(f"Carbine {n}", name, 40, 1) for n, name in enumerate(PARTY, 1)),
            *(_weapon(f"Cutlass {n}", name, 30, 0) for n, name in enumerate(FOES, 1)),
            {"name": "Flak vest", "discipline": 60, "holder": "Mara", "armour": {"protection": 20}},
        ],
        "scenes": [
            {
                "title": "The last stand",
                "map": "The Lantern",
                "cast": [{"name": "Captain Marrow", "at": "Cargo bay"}, "Mara", "Marek"],
                "fm_notes": "Marrow bargains below 100.",
            }
        ],
        "steps": [
            {"do": "start_scene", "title": "All hands", "order": ORDER},
            {"do": "damage", "targets": ["Marek", "Raider 1", "Kessa"], "amount": 40},
            {"do": "damage", "targets": ["Mara", "Raider 2"], "amount": 30, "tier": "chapter"},
            *({"do": "add_condition", "target": who, "condition": condition} for who, condition in _CONDITIONS),
        ],
    }
