"""A whole recipe, with a title, a yield, a heading and a food that stands twice."""

SPONGE = """Victoria sponge
Serves 8
225g unsalted butter, softened, plus extra for greasing
225g caster sugar
4 large eggs
225g self-raising flour
1 tsp vanilla extract
2 tbsp whole milk
For the filling:
100g butter
140g icing sugar, plus extra to dust
170g strawberry jam"""
