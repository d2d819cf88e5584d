houserule: 1
about: How a whole turn is said in one line, or on one form.

declaring:
  begins: take_turn
  questions:
    foe: {kind: main, choices: foes(self)}
    move:
      kind: main
      choices: moves(self, foe)
      default: usual_move(self)
      words: {attack: usual, hit: usual, stab: strike, slash: strike, fire: shoot}
    defence:
      about: What you do whenever you are attacked.
      kind: standing
      choices: '["none", "dodge", "parry"]'
    effort:
      about: What a point of Willpower goes to.
      kind: rare
      called: willpower
      words: {willpower: attack, wp: attack}
      choices: efforts_open(self)
    virtue:
      about: The Virtue through which Willpower is spent. It goes to the attack, unless you say otherwise.
      kind: rare
      adds: {effort: attack_virtue}
      choices: join("none", virtues_left(self) where self.willpower > 0)
    charm:
      kind: rare
      choices: join("done", self.charms)
    actions:
      about: Splits the turn into so many actions. Naming several actions does that too.
      kind: rare
      opens: yes
      counts: move
      words: {split: 2}
      choices: 1..options.most_actions
    exertion: {kind: rare}
