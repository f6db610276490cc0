"""A dish as the page shows it while it is typed."""

from typing import Any

from kg.errors import MirepoixError
from recommender.advice.recommender import Recommender


def dish_facts(chef: Recommender, texts: list[str], diets: list[str], without: list[str]) -> dict[str, Any]:
    """How each line and each word to leave out is read, and the rules that a line breaks. Only a bad diet fails."""
    screen = chef._screen
    rules, words, lines = list(screen.rules({"diet": diets})), [], []
    for word in without:
        try:
            rules += screen.rules({"without": word})
            words.append({"text": word, "problem": ""})
        except MirepoixError as error:
            words.append({"text": word, "problem": str(error)})
    for text in texts:
        breaches = screen.line_breaches(chef.kitchen.reader.line(text), tuple(rules))
        sentences = {
            f"{each.item.name.capitalize()}{' ' if each.certain else ': '}{each.why}.": each.certain
            for each in breaches
        }
        lines.append(
            {
                "text": text,
                "foods": chef.kitchen.matcher.match_all(text),
                "breaches": [{"text": sentence, "certain": certain} for sentence, certain in sentences.items()],
            }
        )
    return {"lines": lines, "without": words}
