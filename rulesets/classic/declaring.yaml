houserule: 1
about: How a whole turn is said in one line, or on one form.

declaring:
  begins: new_turn
  questions:
    foe: {kind: main, choices: foes(self)}
    move:
      kind: main
      choices: maneuvers(self, foe)
      default: usual_move(self)
      words: {attack: usual, hit: usual, stab: strike, slash: strike, fire: shoot, pass: bide, wait: bide,
              full dodge: guard, full defence: guard}
    defence:
      about: What you do whenever you are attacked.
      kind: standing
      choices: keys(defences) where has_means(self, self, it)
    aim:
      kind: rare
      each_time: yes
      choices: keys(aims)
    spend_willpower:
      about: A point for a sure success on the next roll to hit.
      kind: rare
      called: willpower
      words: {wp: yes}
      choices: if self.willpower > 0 then [no, yes] else [no]
    blood:
      about: What to spend a point of blood on.
      kind: rare
      opens: yes
      choices: >-
        ["done", "celerity", "potence", "strength", "dexterity", "stamina", "heal"]
        where it == "done" or spends_blood(self) and self.blood > 0 and (
          if it == "celerity" then self.celerity > 0
          else if it == "potence" then self.potence > 0 and options.edition == "twentieth"
          else it != "heal" or self.lethal + self.bashing > 0)
    actions: {kind: rare, counts: move}
    dice: {kind: rare}
    spend_blood: {kind: rare, called: feed potence}
    pay_to_abort: {kind: rare}
    others: {kind: rare}
