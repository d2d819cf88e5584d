houserule: 1
about: What tactics make of a round, in which actions are split and kept back.
extends: [./setbacks.yaml, ./tactics.yaml]
needs: [fate, blood, weapon, armour, plan]

formulas:
  fastest_first: reveal(cast_by_lot where it.standing sorted by precedence(it) descending)
  can_split(who): as_before and (not shoots(who.weapon) or rate_of(who.weapon) > 1 and has_rounds(who.weapon, 2))
  is_hard_pressed(who): count(who.opponents_in_reach) > 1

tactics:
  sensible:
    answers:
      actions: {2: usual_pool(self) >= 6 and can_split(self)}
      move: {guard: number == 2 and is_hard_pressed(self)}
      defence:
        none: self.declared and count(guards(self)) == 0 and self.wound_penalty < 2
  reckless:
    answers:
      move:
        break_free: self.held
        stand_up: self.prone
        pick_up: self.weapon == none
        draw_weapon: self.weapon == none and not has_claws(self)
        reload: not has_rounds(self.weapon, 1)
        is: best_attack_on(foe, self, choices)
        approach: otherwise
  careful:
    answers:
      actions: {2: usual_pool(self) >= 5}
      move:
        guard: number == 2
        break_free: self.held
        stand_up: self.prone
        pick_up: self.weapon == none
        draw_weapon: self.weapon == none and not has_claws(self)
        reload: not has_rounds(self.weapon, 1)
        is: best_attack_on(foe, self, choices)
        approach: otherwise

scene:
  states:
    round:
      stages:
        before count:
          note reserves:
            needs: [willpower, blood]
            quiet: yes
            do: |
              for fighter in cast where scene.round == 0:
                fighter.willpower_at_start = fighter.willpower
                fighter.blood_at_start = fighter.blood
          draw lots:
            quiet: yes
            do: |
              for fighter in cast where scene.round == 0 and reveal(has_tactic(it)):
                ask fighter for lot from -20..20 default 0 saying "Which lot do you draw, to settle ties?"
                fighter.tie_break = lot

encounter:
  figures:
    rounds: scene.round
  each:
    blood_spent: max(0, self.blood_at_start - self.blood)
    willpower_spent: max(0, self.willpower_at_start - self.willpower)
