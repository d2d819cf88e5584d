# The workbench's recipes. They are not rule files: authoring/recipes/cookbook.py says what each key means.
# docs/learn/cookbook.md shows every recipe, and a test holds it to these files.

# The shipped games that a file of recipes may start from. The recipes are written for the first.
games: [classic, vampire]
# The files beside this one, in the order that they are offered.
chapters: [dice, turn, damage, sheet, powers]
