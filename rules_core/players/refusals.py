"""Puts a refusal in words that are safe for players."""

from collections.abc import Iterable

from rules_core.model.outcome import Code, Problem, Refusal

_PLAIN: dict[Code, str] = {
    "incapacitated": "That takes someone who can act.",
    "cannot_afford": "That costs too much.",
    "not_ready": "That is not ready.",
    "wrong_target": "That is no target for this.",
    "bad_stunt": "This bid has no such stunt.",
    "too_many_targets": "That is too many targets.",
    "too_many_conditions": "That is too many conditions.",
    "too_many_effects": "That is too many effects.",
    "not_identified": "No such condition is known.",
    "out_of_reach": "That is out of reach.",
    "needs_leave": "That takes the FM's leave.",
    "cannot_communicate": "Not everyone can hear you.",
    "bad_place": "It cannot go there.",
    "wrong_time": "That cannot be done just now.",
    "later_refused": "Something since has depended on it.",
    "missing": "That is no longer there.",
    "bad_value": "That is not filled in rightly.",
}


def plain_words(code: Code) -> str:
    return _PLAIN[code]


def reason_to_decline(problems: Iterable[Problem]) -> str | None:
    """Gives the first reason that is the player's to mend. A value such as unarmed damage is the FM's to fill in."""
    return next((_PLAIN[problem.code] for problem in problems if problem.code != "bad_value"), None)


def public_reasons(refusal: Refusal) -> tuple[str, ...]:
    """Gives a refusal's reasons for players, each once, since the same words twice would count a secret."""
    return tuple(dict.fromkeys(problem.public or _PLAIN[problem.code] for problem in refusal.problems))
