houserule: 1
about: How any power is paid for, rolled and resisted, and the conditions that powers leave.
extends: [classic, ./blood.yaml]
keeps: ../classic/deed.yaml

traits:
  power_used: {about: Has used a power this turn., default: no, lasts: turn, quiet: yes}
  shaken:
    about: Dice off every pool.
    range: 0..
    lasts: scene
    modifies: {pool_for: -self.shaken}
  transfixed:
    about: Can neither act nor defend.
    default: no
    lasts: scene
    seen_by: everyone
    modifies: {actions_in_a_turn: {set: 0}, pool_for: {at_most: 0}}
  frenzied:
    modifies:
      power_difficulty: {as: target, add: 2, when: move.discipline == "dominate"}

formulas:
  dots_of(who, names): >-
    sum((if name == "willpower_rating" then will_of(who) else rating(who, name)) for name in names)
  power_difficulty(actor, target, move, attribute, ability, difficulty):
    about: The difficulty of a power.
    to_modify: yes
    is: feat_difficulty(actor, attribute, ability, difficulty)
  generation_of(who): if who.generation == 0 then 13 else who.generation
  is_in_reach(who): who.transfixed
  can_defy(who, move): {about: A point of Willpower shakes off this power., to_modify: yes, is: no}

pipelines:
  sleep:
    stages:
      after a new night:
        powers return: actor.power_used = no

  deed:
    gives: {successes: 0}
    stats:
      discipline: {choices: [none, traits.disciplines, traits.paths]}
      level: {about: The dots that it needs., default: 1}
      blood: {about: Its cost., default: 0}
      willpower: {about: Its cost., default: 0}
      on_self: {about: It needs no target., default: no}
      touch: {about: It needs a hand on the target., default: no}
      difficulty: 6
      against:
        about: The target's traits that add up to the difficulty.
        list_of: {choices: [traits.attributes, traits.abilities, traits.virtues, humanity, willpower, willpower_rating]}
      resist:
        about: The traits that the target rolls. Each success takes one away.
        list_of: {choices: [traits.attributes, traits.abilities, traits.virtues, fortitude, willpower_rating]}
      resist_against:
        about: The user's traits that add up to the difficulty of that roll, if it is not 6.
        list_of: {choices: [traits.attributes, traits.abilities, traits.virtues, willpower_rating]}
      at_least: {about: The successes that it takes., default: 1}

maneuvers:
  a_power:
    about: >-
      Any power that is not listed, on the Storyteller's terms. Each listed one is `like` it: with no `attribute` there is
      no roll, and with no `effect` the Storyteller judges it.
    ruling: A power takes an action, and nobody uses two in a turn.
    pipeline: deed
    when:
      the character lacks the dots for this power: >-
        if maneuver.discipline == "none" then actor.undead else actor[maneuver.discipline] >= maneuver.level
      it needs a target: maneuver.on_self or target not in [none, actor]
      there is not enough blood this turn: can_pay(actor, maneuver.blood)
      there is not enough Willpower: actor.willpower >= maneuver.willpower
      the character has used a power this turn: not actor.power_used
      the character is transfixed: not actor.transfixed
      the character is in frenzy: not actor.frenzied or maneuver.on_self
    stages:
      before effect:
        begin:
          quiet: yes
          do: |
            actor.power_used = yes
            victim = if maneuver.on_self or target == none then actor else target
            reached = yes
            price = maneuver.blood
            attribute = maneuver.attribute
            ability = maneuver.ability
            difficulty = if count(maneuver.against) > 0 then dots_of(victim, maneuver.against) else maneuver.difficulty
        terms: |
          if maneuver.discipline == "none":
            ask storyteller for price from 0..min(5, actor.blood) saying "How much blood does {actor}'s power cost?"
            ask storyteller for attribute from traits.attributes default "manipulation" saying "Which attribute?"
            ask storyteller for ability from traits.abilities default "occult" saying "Which Ability?"
            ask storyteller for difficulty from 2..10 default 6 saying "At what difficulty?"
        touch:
          ruling: Unless the target is held or down, it takes a success on Dexterity + Brawl, and costs nothing if that fails.
          do: |
            if maneuver.touch and victim.standing and not is_in_reach(victim):
              reached = check(action_pool(actor, "dexterity", "brawl")).successes > 0 by actor
        pay: |
          if reached:
            actor.blood -= price
            actor.blood_spent += price
            actor.willpower -= maneuver.willpower
        difficulty: difficulty = max(2, min(10, power_difficulty(actor, victim, maneuver, attribute, ability, difficulty)))
        roll: |
          if reached and attribute != none:
            pool = (
              if ability != none then action_pool(actor, attribute, ability)
              else if attribute == "willpower_rating" then will_of(actor) else rating(actor, attribute)
            )
            successes = check(pool, difficulty).successes by actor
          else if reached:
            let successes = 1
        resist: |
          if successes > 0 and count(maneuver.resist) > 0:
            let hardness = if count(maneuver.resist_against) > 0 then dots_of(actor, maneuver.resist_against) else 6
            resisted = check(dots_of(victim, maneuver.resist), max(2, min(10, hardness))).successes by victim
            successes = max(0, successes - resisted)
        older blood:
          ruling: Dominate fails on a vampire of lower Generation. A sheet that gives none is of the 13th.
          do: |
            if maneuver.discipline == "dominate" and victim.undead and generation_of(victim) < generation_of(actor):
              successes = 0
        defy: |
          if successes > 0 and can_defy(victim, maneuver) and victim.willpower > 0:
            ask victim for defy from [yes, no] saying "Spend a point of Willpower to shake it off?"
            if defy:
              victim.willpower -= 1
              successes = 0
      # Moved to the end, so that a failure skips nothing that a system does after any deed.
      effect: remove
      after effect:
        outcome:
          quiet: yes
          do: |
            let deed_told = if victim == actor then "{maneuver}" else "{maneuver} on {victim}"
            if reveal(successes < maneuver.at_least):
              say "{actor} tries {deed_told}, and fails."
              stop
            say "{actor} uses {deed_told}."
        effect: |
          ask storyteller for upshot from ["told", "transfixed", "gone"] saying "Successes: {successes}. What becomes of {victim}?"
          if upshot == "transfixed" then victim.transfixed = yes lasting 2 turns
          if upshot == "gone" then victim.yielded = yes
