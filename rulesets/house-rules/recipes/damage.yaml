heading: Damage
recipes:
  No soak roll:
    words: static fixed passive soaking skip remove fewer rolls faster quicker speed combat armor
    numbers:
      least: {label: Fewest damage dice left, default: 1, range: 0..3}
    adds:
      pipelines/attack/stages/before damage: |
        no soak roll:
          about: Nobody rolls to soak an attack. Soak comes off the damage dice, and leaves at least ${least|die|dice}.
          do: damage_dice = max(${least}, damage_dice - soak)
      pipelines/attack/stages: |
        soak: remove
    question: {action: punch, inputs: {actor: "${actor}", target: "${target}"}, of: damage}

  Flat damage:
    words: static fixed average no roll skip fewer rolls faster quicker speed combat
    numbers:
      dice: {label: Dice for a level, default: 2, range: 1..4}
    adds:
      pipelines/attack/stages: |
        damage:
          about: Damage is not rolled. It is one level for every ${dice|die|dice}, rounded up.
          do: damage = round_up(damage_dice / ${dice}) + automatic
    question: {action: punch, inputs: {actor: "${actor}", target: "${target}"}, of: damage}

  Capped damage:
    words: cap limit extra successes carry over dexterity god stat less deadly
    numbers:
      most: {label: Most extra dice, default: 2, range: 0..6}
    adds:
      pipelines/attack/stages: |
        extra dice:
          about: Extra successes to hit add at most ${most|die|dice} to the damage.
          do: extra_dice = min(${most}, net - 1)
    question: {action: punch, inputs: {actor: "${actor}", target: "${target}"}, of: damage}

  Mortals soak lethal:
    words: humans tougher cinematic stamina less deadly survive
    adds:
      tables/natures: |
        mortal: {stamina_soaks: [bashing, lethal]}
      rulings: |
        tough mortals: Mortals soak lethal damage with Stamina, as they do bashing.
    question:
      action: strike
      inputs:
        actor: ${actor}
        target: ${target}
        ${actor}.weapon: sword
        ${target}.nature: mortal
        ${target}.clan: none
        ${target}.generation: 0
      of: damage

  A critical table:
    words: crit crits hits random injury injuries wounds more deadly deadlier
    numbers:
      successes: {label: Successes for a critical hit, default: 4, range: 1..8}
    adds:
      pipelines/attack/stages/before wound: |
        critical:
          about: A hit with ${successes|success|successes} or more rolls a die on the table of criticals, for more levels.
          do: |
            if net >= ${successes}:
              critical = criticals[sum(1d10)]
              damage += critical.levels
              say "A critical hit: {critical.text}."
      tables: |
        criticals:
          1..5: {levels: 1, text: a deep wound}
          6..9: {levels: 2, text: a broken bone}
          10: {levels: 4, text: a vital organ}
    question: {action: punch, inputs: {actor: "${actor}", target: "${target}"}, of: damage}

  Minions:
    words: mooks extras goons thugs one hit fewer health levels track
    adds:
      tables/health_tracks: |
        minion: [0]
      rulings: |
        minions: Someone whose `track` is minion has one health level, so any wound puts them down.
    question:
      action: punch
      inputs: {actor: "${actor}", target: "${target}", "${target}.track": minion}
      of: ${target}.standing

  Spending successes:
    words: spend extra buy effects trip knock down prone flourish
    numbers:
      cost: {label: Successes to trip, default: 2, range: 1..5}
    adds:
      pipelines/attack/stages/after extra dice: |
        flourish:
          about: An attacker may trip the target by giving up ${cost} of the damage dice that extra successes earn.
          do: offer flourish to player paying extra_dice
      spends/flourish: |
        trip: {cost: ${cost}, when: not target.prone, do: target.prone = yes}
    question: {action: punch, inputs: {actor: "${actor}", target: "${target}", flourish: trip}, of: "${target}.prone"}
