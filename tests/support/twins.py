"""Two games that the players must not be able to tell apart: the same open play, and each with secrets of its own."""

import io
from dataclasses import replace
from itertools import islice
from random import Random

from PIL import Image

from covenant_desktop.controller.campaign import asset_id
from covenant_desktop.controller.players.audience import Audience
from covenant_desktop.controller.story import Amending, open_action
from rules_core.amending import Amendment
from rules_core.bids.bid import Bid
from rules_core.bids.bidder import Bidder, Ruling
from rules_core.bids.kinds import KINDS
from rules_core.bids.proposals import propose
from rules_core.bids.resolvers.general import General
from rules_core.model import commands
from rules_core.model.areas import Area, AreaMap, Link, rectangle
from rules_core.model.cards import BidType, Card, Condition, Place, UsualBid
from rules_core.model.game_time import CastMember, PlannedScene
from rules_core.model.outcome import Outcome
from rules_core.model.state import takers
from rules_core.model.tracks import TrackSide, TrackTerms
from rules_core.model.writings import Handout, Page
from rules_core.prepare import commands as preparing
from rules_core.prepare.staging import casting
from tests.support.commands import Commands
from tests.support.tables import campaign_from, fight_table

SECRET = "Secret"  # starts the name of each, so that open play can keep off them
CONFIDANT = "Tikk"  # whose player alone is given secret handouts
ENVOY = "Envoy"  # an outsider in plain sight, whom open play leaves alone
CLOSET = rectangle(4, 4, 2, 2)  # a hidden area inside the first seen one
# Hidden characters' turns are passed by actions of their own, which would fall on others if time itself were amended.
_PASS_TIME = commands.NextTurn | commands.StartScene | commands.End | commands.StartChapter | commands.SetOrder
_AMENDED_IN_SECRET = commands.WriteNote | commands.AddCondition | preparing.Edit | Bid


def _is_open(thing):
    return not thing.name.startswith(SECRET)


def _script(random):
    script = fight_table(maps=["Fort", f"{SECRET} moon"], handouts=[{"title": "Orders", "text": "Hold the gate."}])
    script["characters"].append({"name": ENVOY, "discipline": 90, "side": "envoys", "area": "Hall"})
    script["scenes"] = [*script.get("scenes", ()), {"title": "Heist"}]
    cave = f"{SECRET} cave {random.random()}"
    script["links"].append({"a": "Hall", "b": cave, "kind": "door", "at": [5, 0]})
    unnamed = f"Area {random.randrange(10**6)}"  # in plain sight, but its name is no more told than a secret
    script["areas"].append({"name": unnamed, "terrain": "difficult"})
    script["links"].append({"a": "Hall", "b": unnamed})
    for index, area in enumerate(script["areas"]):
        area["outline"] = rectangle(index * 10, 0, 10, 10)
    for shelf, things in {
        "areas": [
            {"name": f"{SECRET} closet", "hidden": True, "outline": CLOSET},
            {"name": cave, "unexplored": True, "outline": rectangle(0, -8, random.randint(6, 70), 8)},
            {"name": f"{SECRET} crater", "map": f"{SECRET} moon"},
        ],
        "characters": [
            {"name": f"{SECRET} {n}", "discipline": 90, "side": "foes", "area": f"{SECRET} crater"}
            for n in range(random.randint(1, 3))
        ],
    }.items():
        for thing in things:
            # Anywhere, so that what comes after it has another id.
            script[shelf].insert(random.randint(0, len(script[shelf])), thing)
    return script


def _picture(random):
    image = Image.linear_gradient("L").resize((800, 200)).convert("RGB")
    for closet_or_cave in ((40, 140, 60, 160), (0, 0, 800, 100)):
        image.paste(tuple(random.randrange(256) for _ in "rgb"), closet_or_cave)
    content = io.BytesIO()
    image.save(content, "PNG")
    return content.getvalue()


def _open_part(state):
    """What open play is chosen from. It is the same in both games, but for its ids."""
    areas = {area.id: area for area in state.areas.values() if _is_open(area)}
    cards = {card.id: card for card in state.cards.values() if _is_open(card) and card.name != ENVOY}
    for card in cards.values():
        familiar = tuple(who for who in card.familiar_to if who in cards)
        cards[card.id] = replace(card, conditions=tuple(filter(_is_open, card.conditions)), familiar_to=familiar)
    return replace(
        state,
        cards=cards,
        tracks={track.id: track for track in state.tracks.values() if _is_open(track)},
        areas=areas,
        maps={each.id: each for each in state.maps.values() if _is_open(each)},
        handouts={each.id: each for each in state.handouts.values() if _is_open(each)},
        pages={each.id: each for each in state.pages.values() if _is_open(each)},
        links={link.id: link for link in state.links.values() if link.a in areas and link.b in areas},
    )


def _would_tell(state, command):
    """The FM's ways to put a secret on the stage, or to have one found."""
    if isinstance(command, preparing.Batch):
        return True
    if isinstance(command, commands.StartScene):
        return command.order is None
    if isinstance(command, Bid) and command.added("area"):  # whom xi rallies shows who is of xir side
        return not state.in_party(command.bidder.actor) if command.bidder.actor in state.cards else False
    return isinstance(command, Bid) and command.kind.resolver.hides_difficulty and command.bidder.ruling.outcome


class Game:
    def __init__(self, seed):
        self.random = Random(seed)
        self.campaign = campaign_from(_script(self.random))
        self.audience, self.secrets = Audience(self.campaign), 0
        picture, fort = _picture(self.random), self.state.maps[self.state.clock.live_map]
        painted = replace(fort, picture=asset_id(picture), picture_box=(0, -10, 80, 20))
        self.campaign.do(preparing.Edit(painted), pictures=[picture])
        self.campaign.do(commands.GiveHandout(min(self.state.handouts)))
        self.campaign.do(commands.StartScene(tuple((card.id,) for card in _open_part(self.state).characters())))
        for name, hidden in self.random.sample([("Chase", False), (f"{SECRET} alarm", True)], 2):
            self.campaign.do(commands.StartTrack(TrackTerms(name, ("Crew", "Foes"), 9, True, hidden)))
        self.pasts, self.confidant = [self.state], self.state.card_named(CONFIDANT).id
        self.open_actions, self.secret_actions, self.amended = [], [], 0

    @property
    def state(self):
        return self.campaign.state

    def _secret_command(self):
        state, pick, name = self.state, self.random.choice, f"{SECRET} {self.random.random()}"
        anyone, amount = pick(list(state.cards.values())), self.random.randint(1, 60)
        unseen = pick([card for card in state.characters() if not _is_open(card)])
        lairs = [area.id for area in state.areas.values() if not _is_open(area)]
        area = pick(list(state.areas))
        options = [
            preparing.Add(cards=(Card(-1, "character", name, amount, hidden=True, place=Place(area)),)),
            preparing.Add(cards=(Card(-1, "character", name, amount, side="foes", place=Place(pick(lairs))),)),
            preparing.Add(cards=(Card(-1, "item", name, amount, hidden=True, place=Place(holder=anyone.id)),)),
            preparing.Add(areas=(Area(-1, state.areas[area].map, name, rectangle(0, 10, amount, 9), hidden=True),)),
            preparing.Edit(replace(state.areas[pick(lairs)], name=name, terrain="rugged", height=amount, floor="sand")),
            preparing.Add(links=(Link(-1, lairs[0], area, hidden=True),)),
            preparing.Edit(replace(state.maps[state.areas[lairs[0]].map], picture_shown=True)),  # it has areas
            preparing.Edit(replace(anyone, fm_notes=name)),
            preparing.Edit(replace(state.areas[area], fm_notes=name)),
            commands.AddCondition((anyone.id,), Condition(name, 10**5, amount, hinders=(pick(BidType.__args__),))),
            commands.DealDamage((unseen.id,), amount),
            commands.WriteNote(name),
            commands.StartTrack(TrackTerms(name, (SECRET,), 3, hidden=True)),
            preparing.Edit(replace(anyone, usual_bid=UsualBid(amount, amount + 15))),
            propose(state, Bidder(unseen.id, amount), KINDS["medicine"], (unseen.id,)),
        ]
        options += [preparing.Edit(replace(plan, title=name)) for plan in state.plans.values()]
        loot = Card(-1, "item", name, amount, side=pick(["", "party"]))
        options += [casting(state, plan, [loot], Place(pick([None, area])), 2) for plan in state.plans.values()]
        secret_gear = (card.id for card in state.cards.values() if card.is_gear and not _is_open(card))
        options += [preparing.GiveGear((item,), unseen.id) for item in islice(secret_gear, 1)]
        options += self._secret_writings(name)
        if envoy := state.card_named(ENVOY):
            options += [commands.AddToCounter(envoy.id, name, amount), commands.Award(envoy.id, amount)]
        for track in [track for track in state.tracks.values() if not _is_open(track)][:1]:
            on, bidder = TrackSide(track.id, 0), Bidder(unseen.id, amount, ruling=Ruling(difficulty=30))
            options += [
                commands.Mark(on),
                Bid(KINDS["general"], bidder, General(name, on)),
                commands.EndTrack(track.id),
            ]
        if anyone.is_character and anyone.side and not state.in_party(anyone.id):
            options += [preparing.Edit(replace(anyone, side=pick(["allies", "foes", name])))] * 4
        if not anyone.is_character:
            options.append(preparing.Edit(replace(anyone, familiar_to=(*anyone.familiar_to, unseen.id))))
        if unseen.hidden:
            order, at = state.clock.order, self.random.randint(0, len(state.clock.order))
            options.append(commands.Move(((unseen.id, Place(area)),)))
            options += [commands.SetOrder((*order[:at], (unseen.id,), *order[at:]))] * 6
        return pick(options)

    def _secret_writings(self, name):
        state = self.state
        options = [
            preparing.Add(handouts=(Handout(-1, name, name, name),)),
            preparing.Add(pages=(Page(-1, name, name),)),
        ]
        for handout in self.random.sample([*state.handouts.values()], min(2, len(state.handouts))):
            options.append(preparing.Edit(replace(handout, fm_notes=name)))
            if not _is_open(handout) and self.confidant in state.cards:
                options += [commands.GiveHandout(handout.id, (self.confidant,))] * 2
        if self.secret_actions:
            options.append(commands.StarLine(self.secret_actions[-1], 0))
        return options

    def keep_secrets(self):
        for _ in range(self.random.randint(0, 2)):
            command = self._secret_command()
            if isinstance(self.campaign.do(command), Outcome):
                self.secrets += 1
                self.secret_actions += [self.campaign.head] * isinstance(command, _AMENDED_IN_SECRET)
        if self.secret_actions and self.random.random() < 0.2:
            self._amend(self.secret_actions.pop(), lambda _: self.random.choice([None, commands.WriteNote(SECRET)]))

    def start_an_ambush(self):
        """Starts a plan on a new map. Its foes stand in the open there until then, and start in a secret room."""
        do, foes = self.campaign.do, [f"{SECRET} sniper {n}" for n in range(self.random.randint(1, 4))]
        do(preparing.Add(maps=(AreaMap(-1, "Shore"),)))
        shore = max(self.state.maps)
        beach = Area(-1, shore, "Beach", rectangle(0, 0, 9, 9))
        do(preparing.Add(areas=(beach, Area(-2, shore, f"{SECRET} hut", rectangle(9, 0, 4, 4), hidden=True))))
        beach, hut = (Place(area.id) for area in self.state.areas_on(shore))
        for name in foes:
            do(preparing.Add(cards=(Card(-1, "character", name, 50, side="foes", place=beach),)))
        cast = tuple(CastMember(self.state.card_named(name).id, hut) for name in foes)
        do(preparing.Add(plans=(PlannedScene(-1, f"{SECRET} ambush", map=shore, cast=cast),)))
        do(commands.End("scene"))
        assert isinstance(do(commands.StartScene(plan=max(self.state.plans))), Outcome)

    def _amend(self, number, corrected):
        amending = open_action(self.campaign, number)
        if isinstance(amending, Amending):
            amendment = Amendment(corrected(amending.action.command), amending.action.allow)
            self.amended += isinstance(amending.amend(amendment, ["later_refused"]), Outcome)

    def _amend_openly(self, random):
        def corrected(command):
            if isinstance(command, commands.DealDamage):
                return replace(command, amount=random.randint(1, 30))
            return random.choice([None, commands.WriteNote("Put right", True)])

        self._amend(self.open_actions.pop(-random.randint(1, min(3, len(self.open_actions)))), corrected)

    def _open_takers(self):
        return takers(self.state, tuple(who for who in self.state.clock.in_order if _is_open(self.state.cards[who])))

    def _turn_is_secret(self):
        clock = self.state.clock
        return clock.active and not any(_is_open(self.state.cards[who]) for who in clock.active)

    def play_openly(self, seed):
        maker = Commands(Random(seed), _open_part(self.state), self.pasts)
        command = next(command for command in iter(maker.any, None) if not _would_tell(self.state, command))
        if maker.random.random() < 0.3:
            command = commands.NextTurn()
        if isinstance(command, commands.NextTurn) and not self._open_takers():
            return
        if self.open_actions and maker.random.random() < 0.25:
            self._amend_openly(maker.random)
        elif isinstance(self.campaign.do(command, maker.allowed()), Outcome) and not isinstance(command, _PASS_TIME):
            self.open_actions.append(self.campaign.head)
        while self._open_takers() and self._turn_is_secret():
            self.campaign.do(commands.NextTurn())
        self.pasts.append(self.state)


def twins(seed, steps):
    """Yields the two games after each step."""
    random, games = Random(seed), (Game(seed * 2), Game(seed * 2 + 1))
    try:
        for _ in range(steps):
            move = random.random()
            for game in games:
                game.play_openly(move)
            yield games
            for game in games:
                game.keep_secrets()
            yield games
        assert all(game.secrets for game in games)
    finally:
        for game in games:
            game.campaign.close()
