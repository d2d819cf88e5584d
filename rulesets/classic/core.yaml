houserule: 1
about: Rolls of an attribute and an ability, over the sheet and the dice pool.
extends: ./check.yaml

options:
  botch_ruins_work:
    about: A botch loses all the successes of an extended roll, or of a team.
    ruling: By default it does.
    default: yes
  old_results:
    about: The corrections to do without, so that a table keeps the results of the first release.
    list_of:
      choices: [all, abort, athletics, bite, block, bolts, celerity_blood, celerity_defence, celerity_dice, claws,
                dazing, full_auto, full_defence, held, outnumbered, parry, potence_feats, readying, staking, strafe,
                sweep, tackle, torpor]

formulas:
  corrected(name): name not in options.old_results and "all" not in options.old_results
  might(who, attribute): if attribute == "strength" and corrected("potence_feats") then who.potence else 0
  potence_dice(who, attribute):
    ruling: Potence helps a feat of Strength and a struggle in a hold, but no roll to hit.
    is: if options.edition == "twentieth" then might(who, attribute) else 0
  potence_successes(who, attribute): might(who, attribute) - potence_dice(who, attribute)
  conscious(who): yes
  pool_for(who, attribute, ability):
    about: The whole pool of any roll of an attribute and an ability.
    to_modify: yes
    is: who[attribute] + who[ability]
  action_pool(who, attribute, ability):
    about: What is left of the pool for the action in hand.
    is: pool_for(who, attribute, ability)
  automatic_successes(who, purpose):
    about: Successes that need no dice. The purpose is "action", "attack" or "defence".
    ruling: They rule out a botch.
    to_modify: yes
    is: 0

pipelines:
  pay_for_a_success:
    about: Spends a point of Willpower. An action that did so itself would be as secret as that trait is.
    takes:
      actor: {type: character}
    stages:
      pay: actor.willpower -= 1

  # Its stages spell out `corrected` and `might`, since a house rule may have replaced all the formulas.
  feat:
    about: One character rolls an attribute and an ability.
    takes:
      actor: {type: character}
      attribute: {choices: traits.attributes}
      ability: {choices: traits.abilities}
      difficulty: {default: 6, range: 2..10}
      specialty: no
    gives: {successes: 0, botch: no}
    when:
      the character has fallen: conscious(actor)
    stages:
      pool: |
        pool = action_pool(actor, attribute, ability)
        if attribute == "strength" and options.edition == "twentieth":
          if count(options.old_results where it in ["all", "potence_feats"]) == 0 then pool += actor.potence
      declare willpower: |
        spend_willpower = no
        if actor.willpower > 0 then ask actor for spend_willpower from [no, yes] saying "Spend a point of Willpower?"
      pay willpower: if spend_willpower then pay_for_a_success(actor)
      roll:
        quiet: yes
        do: |
          attempt = check(pool, difficulty, specialty, spend_willpower) by actor
          successes = attempt.successes
          botch = attempt.botch
          if attribute == "strength" and actor.potence > 0 and options.edition != "twentieth":
            if count(options.old_results where it in ["all", "potence_feats"]) == 0:
              successes += actor.potence because "potence"
              botch = no
      sure successes:
        needs: [automatic_successes, successes, botch]
        do: |
          if automatic_successes(actor, "action") != 0:
            successes = max(0, successes + automatic_successes(actor, "action"))
            botch = botch and successes == 0

  resisted:
    about: Two characters roll against each other, and the successes of one come off those of the other.
    takes:
      actor: {type: character}
      target: {type: character}
      attribute: {choices: traits.attributes}
      ability: {choices: traits.abilities}
      difficulty: {default: 6, range: 2..10}
      target_attribute: {about: If it is not the same., choices: traits.attributes, default: none}
      target_ability: {about: If it is not the same., choices: traits.abilities, default: none}
    gives:
      winner: {type: character, default: none}
      margin: 0
    when:
      one of them has fallen: conscious(actor) and conscious(target)
    stages:
      same traits:
        quiet: yes
        do: |
          if target_attribute == none then target_attribute = attribute
          if target_ability == none then target_ability = ability
      actor rolls: ours = feat(actor, attribute, ability, difficulty).successes
      target rolls: theirs = feat(target, target_attribute, target_ability, difficulty).successes
      compare: |
        margin = abs(ours - theirs)
        if margin > 0 then winner = if ours > theirs then actor else target

  extended:
    about: Successes add up over several rolls, until they reach the goal or the time runs out.
    ruling: A botch ends the attempt.
    takes:
      actor: {type: character}
      attribute: {choices: traits.attributes}
      ability: {choices: traits.abilities}
      goal: {range: 1..}
      difficulty: {default: 6, range: 2..10}
      most_rolls: {default: 10, range: 1..100}
    gives: {done: no, successes: 0, rolls: 0, botch: no}
    when:
      the character has fallen: conscious(actor)
    stages:
      gather: |
        while successes < goal and rolls < most_rolls and not botch:
          rolls += 1
          attempt = feat(actor, attribute, ability, difficulty)
          successes += attempt.successes
          botch = attempt.botch
      botch: if botch and options.botch_ruins_work then successes = 0
      finish: done = successes >= goal

  teamwork:
    about: Each member of a team rolls, and the successes add up.
    takes:
      team: {list_of: character}
      attribute: {choices: traits.attributes}
      ability: {choices: traits.abilities}
      difficulty: {default: 6, range: 2..10}
    gives: {successes: 0, botch: no}
    when:
      one of the team has fallen: all(conscious(member) for member in team)
    stages:
      gather: |
        for member in team:
          attempt = feat(member, attribute, ability, difficulty)
          successes += attempt.successes
          if attempt.botch then botch = yes
      botch: if botch and options.botch_ruins_work then successes = 0

forecasts:
  pipelines:
    feat: {success: successes > 0, successes: successes, botch: botch}
