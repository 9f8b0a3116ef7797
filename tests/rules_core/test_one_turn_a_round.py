"""Whatever is done to the order in mid-round, each character in it has exactly one turn a round."""

from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from rules_core.model.commands import NextTurn, SetHidden, SetOrder
from rules_core.model.outcome import Outcome
from rules_core.players.view import view_for
from rules_core.prepare.commands import Delete
from tests.support.tables import campaign_from

FULL = 1000
# A drain of 1 counts a character's turns, apart from the clock's own record of them.
TICKING = [{"name": "Tick", "difficulty": 1, "drain": {"amount": 1}}]
SCRIPT = {
    "characters": [{"name": name, "discipline": FULL, "conditions": TICKING} for name in "ABCDEF"],
    "steps": [{"do": "start_scene", "order": ["A", "B", ["C", "D"]]}],
}


class Rounds(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.campaign = campaign_from(SCRIPT)
        self.turns = [Counter({self.campaign.state.card_named("A").id: 1})]  # in this round, after each action

    def teardown(self):
        self.campaign.close()

    def do(self, command):
        before = self.campaign.state
        if not isinstance(self.campaign.do(command), Outcome):
            return
        after, turns = self.campaign.state, self.turns[-1]
        assert view_for(after).round >= view_for(before).round
        if after.clock.round != before.clock.round:
            assert after.clock.round == before.clock.round + 1
            assert all(turns[who] == 1 for who in after.clock.in_order), "a turn was skipped"
            turns = Counter()
        self.turns.append(
            turns + Counter({who: before.cards[who].free - card.free for who, card in after.cards.items()})
        )

    @rule(times=st.integers(1, 3))
    def next_turn(self, times):
        for _ in range(times):
            self.do(NextTurn())

    @rule(random=st.randoms(use_true_random=False))
    def reorder_group_add_and_drop(self, random):
        cards, order = list(self.campaign.state.cards), []
        for who in random.sample(cards, random.randint(0, len(cards))):
            order.append((*order.pop(), who) if order and random.random() < 0.3 else (who,))
        self.do(SetOrder(tuple(order)))

    @rule(data=st.data(), hidden=st.booleans())
    def hide(self, data, hidden):
        self.do(SetHidden((data.draw(st.sampled_from(list(self.campaign.state.cards))),), hidden))

    @precondition(lambda self: len(self.campaign.state.cards) > 3)
    @rule(data=st.data())
    def delete(self, data):
        self.do(Delete((data.draw(st.sampled_from(list(self.campaign.state.cards))),)))

    @precondition(lambda self: self.turns[1:])
    @rule()
    def undo(self):
        self.campaign.undo()
        self.turns.pop()

    @invariant()
    def nobody_has_had_two_and_the_active_have_had_one(self):
        assert set(self.turns[-1].values()) <= {1}
        assert all(self.turns[-1][who] for who in self.campaign.state.clock.active)


TestRounds = Rounds.TestCase
TestRounds.settings = settings(max_examples=40, stateful_step_count=40)
