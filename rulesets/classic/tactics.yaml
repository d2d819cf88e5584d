houserule: 1
about: How fighters choose a foe, an attack and a defence by themselves, and what they spend.
extends: ./tallies.yaml
needs: [fate, blood, weapon, armour]

formulas:
  nearest_foes(who, group): group where gap(who, it) == min(gap(who, other) for other in group)
  weakest_foes(group): group where count(it.track) - it.marked == min(count(who.track) - who.marked for who in group)
  plain_attacks:
    about: The attacks that a tactic weighs against each other.
    is: '["strike", "shoot", "burst", "claw", "bite", "punch", "kick"]'
  likely_hits(who, move, weapon):
    about: In tenths of a success.
    is: >-
      max(0, pool_for(who, move.attribute, ability_for(who, move)) + move.accuracy)
      * max(1, 4 - move.difficulty - weapon.difficulty)
  likely_dice(who, foe, move, weapon, kind):
    about: The damage dice that are left after soak.
    is: >-
      (if move.by_strength then rating(who, "strength") + who.potence else 0) + weapon.damage + move.damage
      - natural_soak(foe, kind) - foe.armour.rating
  likely_harm(who, foe, move, weapon, kind): >-
    min(20, likely_hits(who, move, weapon))
    * max(5, likely_hits(who, move, weapon) + 10 * likely_dice(who, foe, move, weapon, kind))
    * (if halves(foe, kind) then 1 else 2)
  attack_promise(who, foe, move):
    about: A rough score for the harm that an attack will do to this foe.
    is: >-
      if move.armed then likely_harm(who, foe, move, who.weapon, who.weapon.kind)
      else likely_harm(who, foe, move, weapons.none, move.kind)
  best_attack_on(foe, who, moves): first(moves where it.name in plain_attacks sorted by attack_promise(who, foe, it) descending)
  best_defence_of(who, ways): first(ways where it != none sorted by who[ability_used(who, defences[it].ability)] descending)
  usual_pool(who): >-
    pool_for(who, "dexterity", if shoots(who.weapon) then "firearms" else if who.weapon == none then "brawl" else "melee")
  wants_weapon(who): who.weapon == none and (who.dropped != none or count(who.inventory) > 0 and not has_claws(who))
  can_split(who): not who.held and not who.prone and not wants_weapon(who)
  can_spare_blood(who): who.blood > 3

tactics:
  mook:
    about: Attacks anyone near with what is in hand, and spends nothing.
    answers:
      foe: {pick: 'nearest_foes(self, choices)'}
      lot: {pick: choices}
  sensible:
    about: Finishes off the weakest with its best attack, and spends all but the last of its blood and Willpower.
    like: mook
    answers:
      foe: {pick: 'weakest_foes(nearest_foes(self, choices))'}
      move:
        break_free: self.held
        stand_up: self.prone
        pick_up: self.weapon == none
        draw_weapon: self.weapon == none and not has_claws(self)
        reload: not has_rounds(self.weapon, 1)
        is: best_attack_on(foe, self, choices)
        approach: otherwise
      aim: {head: target.undead and weapon.form == "gun" and usual_pool(self) >= 5}
      defence: {is: 'best_defence_of(self, choices)'}
      spend_willpower: {yes: self.willpower > 1}
      spend_blood: {yes: can_spare_blood(self)}
      blood:
        heal: self.wound_penalty >= 2 or self.wound_penalty == 1 and self.celerity == 0
        celerity: can_spare_blood(self)
        potence: can_spare_blood(self) and self.potence >= 2 and not shoots(self.weapon)
        dexterity: can_spare_blood(self)
  reckless:
    about: Never defends or heals, and spends all that it has.
    like: sensible
    answers:
      defence: none
      spend_willpower: yes
      spend_blood: yes
      blood: {celerity: self.blood > 0, potence: not shoots(self.weapon), dexterity: otherwise}
  careful:
    about: Defends whenever it can, and keeps its blood for healing and half its Willpower for later.
    like: sensible
    answers:
      defence: {is: 'best_defence_of(self, choices)'}
      spend_willpower: {yes: 2 * self.willpower > self.willpower_at_start + 1}
      spend_blood: no
      blood: heal

encounter:
  tactics: sensible
