houserule: 1
about: The powers that a tactic uses in a fight, and the harm that they do in an encounter.
extends: [classic/tactics, ./body-powers.yaml]
needs: [fate, blood, weapon, armour]

formulas:
  plain_attacks: join(as_before, "tongue_of_the_asp")
  next_power(who):
    about: The power to use next, which is the first of these that holds.
    is: >-
      if who.vicissitude >= 4 and not who.horrid and can_pay(who, 2) then "horrid_form"
      else if wants_claws(who) and can_pay(who, 1) then "feral_claws"
      else if who.obtenebration >= 4 and not who.tentacled and who.blood > 4 then "black_metamorphosis"
      else if who.presence >= 5 and not who.majestic and who.willpower > 1 then "majesty"
      else if who.frenzied then ""
      else if who.chimerstry >= 5 and who.willpower > 2 then "horrid_reality"
      else if who.lure_of_flames >= 5 and who.blood > 2 then "inferno"
      else if who.lure_of_flames >= 3 and who.blood > 2 then "campfire"
      else if who.path_of_blood >= 5 and who.blood > 2 then "cauldron_of_blood"
      else ""
  wants_claws(who): who.protean >= 2 and not has_claws(who) and who.weapon == none
  saves_blood(who):
    about: A power comes first for this turn's blood.
    is: next_power(who) not in ["", "majesty", "horrid_reality"]
  best_attack_on(foe, who, moves): if next_power(who) in moves then first(moves where it == next_power(who)) else as_before
  can_split(who):
    about: Nobody uses two powers in a turn.
    is: as_before and next_power(who) == ""
  can_spare_blood(who): (as_before or who.nature == "ghoul" and who.blood > 1) and not saves_blood(who)

tactics:
  reckless:
    answers:
      blood:
        celerity: not saves_blood(self)
        potence: not saves_blood(self) and not shoots(self.weapon)
        dexterity: not saves_blood(self)

maneuvers:
  a_power:
    stages:
      after begin:
        before the harm:
          needs: victim
          do: let levels_before = victim.levels_taken
      after effect:
        tally:
          needs: [victim, levels_before]
          quiet: yes
          do: if victim != actor then actor.levels_dealt += victim.levels_taken - levels_before
