houserule: 1
about: How a whole turn is said in one line, or on one form.
extends: classic/declaring

declaring:
  begins: turn
  questions:
    extra:
      about: What the extra action goes to.
      kind: rare
      choices: '["guard", "attack", "move", "accuracy", "damage", "focus"]'
    part: {left_to_tactics: yes}
