houserule: 1
about: Any pool at any time, and what extra dice and a changed difficulty mean.
extends: ./core.yaml
needs: [willpower, willpower_rating]

formulas:
  dots_rolled(who, trait):
    about: A roll of Willpower is of its rating, or of the points if the sheet gives no rating.
    is: if trait == "willpower" then max(who.willpower_rating, who.willpower) else who[trait]
  pool_changes(who, attribute, other):
    about: What wounds, armour, blood and modifiers do to a pool with this attribute.
    is: pool_for(who, attribute, other) - who[attribute] - who[other]

pipelines:
  roll_any_pool:
    about: A pool that someone types, such as Willpower, or two attributes.
    ruling: Wounds and the like count only if the pool has an attribute. An action's share of a split pool does not.
    takes:
      actor: {type: character, default: none}
      rated: {about: The traits that are added up., list_of: text, default: []}
      dice: {about: Added to those., default: 0}
      difficulty: {default: 6, range: 2..10, aliases: [vs, against]}
      specialty: no
      spend_willpower: {default: no, aliases: [willpower, wp, spend]}
      in_secret: no
    gives: {successes: 0, botch: no}
    when:
      there is no Willpower to spend: not spend_willpower or actor == none or actor.willpower > 0
    stages:
      start:
        quiet: yes
        do: |
          pool = dice
          attribute = first(traits.attributes where it in rated)
          other = if attribute == none then none else first(join(without(rated, attribute), attribute))
      traits:
        needs: dots_rolled
        do: |
          if actor != none:
            for trait in rated:
              pool += dots_rolled(actor, trait) because "{trait}"
      wounds and modifiers:
        needs: pool_changes
        do: if actor != none and attribute != none and other != none then pool += pool_changes(actor, attribute, other)
      potence dice:
        needs: potence_dice
        do: if actor != none and "strength" in rated then pool += potence_dice(actor, "strength")
      pay: if spend_willpower and actor != none then pay_for_a_success(actor)
      roll:
        about: Everyone sees the dice of a pool that is rolled in the open, even if the trait is a secret.
        needs: check
        quiet: yes
        do: |
          if actor == none:
            attempt = check(pool, difficulty, specialty, spend_willpower)
          else if is_hidden(actor) or in_secret:
            attempt = check(pool, difficulty, specialty, spend_willpower) by actor
          else:
            attempt = check(reveal(pool), reveal(difficulty), specialty, spend_willpower) by actor
          successes = attempt.successes
          botch = attempt.botch
      sure successes:
        needs: [potence_successes, automatic_successes]
        do: |
          if actor != none and attribute != none:
            let sure = automatic_successes(actor, "action") + potence_successes(actor, attribute)
            successes = max(0, successes + sure)
            botch = botch and sure <= 0
      report:
        quiet: yes
        do: |
          let outcome = if botch then "a botch" else "{successes} {if successes == 1 then 'success' else 'successes'}"
          let what = if count(rated) > 0 then " with {rated}" else ""
          if actor == none and in_secret:
            tell storyteller "The roll is {outcome}."
          else if actor == none:
            say "The roll is {outcome}."
          else if is_hidden(actor) or in_secret:
            tell actor "{actor} rolls {outcome}{what}."
          else:
            say "{actor} rolls {reveal(outcome)}{what}."

rolls:
  pool: {pipeline: roll_any_pool, who: actor, traits: rated, dice: dice, secretly: in_secret}
  adjustable:
    check:
      inputs: {dice: pool, difficulty: difficulty}
      purpose: purpose
  reactions:
    defence: [defence, pay_to_abort]
    soak: []
