"""Turning a row of the mysteries' table into scenes that follow a secret."""

from ctov_tui.games.fireteam.generator.tables import Data, load_table, merged


def mystery_part(mystery: Data) -> Data:
    """A choice to look or to guess, a clue for each answer, the answer, and what comes of it."""
    shared, answers = load_table("twists"), mystery["answers"]
    look = dict(mystery["look"])
    ways = [shared["puzzle"]["look"] | {"label": look.pop("label")}, shared["puzzle"]["guess"]]
    puzzle = {"kind": "choice", "id": "puzzle", "title": mystery["title"], "text": mystery["text"]}
    question = {"kind": "choice", "id": "answer", "title": "Which one", "text": mystery["question"]}
    scenes = [
        puzzle | {"choices": ways},
        shared["look"] | look | {"id": "look", "next": f"clue-{answers[0]['id']}"},
        *_clues(answers),
        question | {"choices": [shared["answer"] | _answer(each) for each in answers]},
        *(shared["right"] | _verdict(each) | {"text": mystery["right"]} for each in answers),
        merged(shared["wrong"], mystery["wrong"]) | {"id": "wrong"},
    ]
    return {"scenes": scenes, "secrets": {"way": [_secret(each) for each in answers]}}


def _secret(answer: Data) -> str:
    return f"is-{answer['id']}"


def _clues(answers: list[Data]) -> list[Data]:
    """The first clue's scene gives way to another's, if that one is true."""
    first, *others = (
        {"kind": "narration", "id": f"clue-{each['id']}", "title": "A clue", "text": each["clue"]}
        | {"then": {"set": f"saw-{each['id']}"}, "next": "answer"}
        for each in answers
    )
    detours = [
        {"when": {"flag": _secret(each)}, "next": f"clue-{each['id']}"} for each in answers[1:]
    ]
    return [first | {"detours": detours}, *others]


def _answer(answer: Data) -> Data:
    id = answer["id"]
    return {"label": answer["label"], "next": f"by-{id}", "sensible_when": {"flag": f"saw-{id}"}}


def _verdict(answer: Data) -> Data:
    mistaken = {"when": {"unless": _secret(answer)}, "next": "wrong"}
    return {"id": f"by-{answer['id']}", "detours": [mistaken]}
