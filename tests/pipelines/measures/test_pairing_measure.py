from kg.tables import RecipeRow
from pipelines.measures.pairing import Trial
from recommender import Recommender


def test_partners_are_scored_against_what_other_cooks_do():
    dishes = [("Venison with Juniper", ("juniper berry", "venison"), "nordic"), ("Tea", ("mint", "tea"), "")]
    recipes = [RecipeRow(str(at), foods, cuisine, title) for at, (title, foods, cuisine) in enumerate(dishes * 10)]
    found = {each.what: each for each in Trial(Recommender.load("larder"), recipes).findings()}
    habits = found["classic: of ten partners, those that are a habit of other cooks"]
    assert habits.cases == 4 and 0.075 <= round(habits.value, 3) <= 0.1  # Each has one habit; mint may not get tea.
    assert found["classic: a title's other food is among ten partners"][1:] == (2, 1)
    assert found["classic, with the cuisine: of ten for two foods, those in the recipe"][1:] == (10, 0)
