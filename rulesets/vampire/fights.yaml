houserule: 1
about: What a vampire's sheet changes in classic's combat.
extends: [classic/combat, ./powers.yaml]

formulas:
  spends_blood(who): as_before or who.nature == "ghoul"
  is_in_reach(who): as_before or who.held
  can_raise(who, attribute):
    ruling: Blood raises an attribute to one above the limit of the Generation, and no further.
    is: rating(who, attribute) < min(10, who.trait_limit + 1)

spends:
  blood:
    strength: {when: 'can_raise(actor, "strength")'}
    dexterity: {when: 'can_raise(actor, "dexterity")'}
    stamina: {when: 'can_raise(actor, "stamina")'}
    heal: {cost: "healing_cost(actor, 1)"}

pipelines:
  use_blood:
    stages:
      after allowance:
        spent already:
          quiet: yes
          do: |
            allowance = max(0, min(allowance, actor.blood_per_turn - actor.blood_spent))
            left = allowance
      after pay:
        count: actor.blood_spent += allowance - left

  attack:
    when:
      the attacker is transfixed: not actor.transfixed
    stages:
      after specialty:
        named specialty:
          ruling: The Storyteller says if it fits. By default one in the Ability does, and one in the attribute does not.
          do: |
            if share == 0 and not specialty and (ability in actor.specialties or maneuver.attribute in actor.specialties):
              let named = if count(actor.specialty_names) > 0 then " ({actor.specialty_names})" else ""
              ask storyteller for specialty_fits from [no, yes] default (
                ability in actor.specialties
              ) saying "Does a specialty of {actor}{named} fit this {maneuver}?"
              specialty = specialty_fits

  hazard:
    stages:
      after kind:
        sunburn: if source == "sunlight" then levels = sunburn(target, levels)
      after wound:
        rotschreck: |
          if source != "other" and target.undead:
            resist_rotschreck(target, if source == "fire" then terrors.burned else terrors.direct_sunlight)

maneuvers:
  feed:
    about: Drinks from someone in one's grip.
    ruling: An action takes three points, and needs no bite first.
    pipeline: deed
    when:
      only a vampire feeds: actor.undead
      it needs someone who is held or down: target not in [none, actor] and (target.held_by == actor or not target.standing)
    stages:
      effect: drink(actor, target)
