heading: The turn
recipes:
  Fixed initiative:
    words: static no roll order who goes first faster quicker speed combat
    adds:
      scene/states/round/stages: |
        initiative:
          about: Nobody rolls for initiative. It is the rating alone.
          do: |
            for fighter in cast:
              fighter.initiative = initiative_rating(fighter)
    question:
      action: scene
      inputs: {move: bide, options.longest_fight: 1}
      of: ${actor}.initiative > ${target}.initiative

  Initiative once a fight:
    words: roll one time per scene combat keep same order faster quicker speed
    adds:
      scene/states/round/stages: |
        initiative:
          about: Initiative is rolled in the first turn, and holds for the whole fight.
          do: |
            for fighter in cast where scene.round == 1:
              fighter.initiative = initiative_rating(fighter) + 1d10 by fighter
    question: {action: scene, of: "${target}.initiative", simulated: yes}

  A fixed defence:
    words: static passive defense no dodge parry block roll fewer rolls faster quicker speed combat
    numbers:
      dice: {label: Dice that stop a success, default: 2, range: 1..5}
    adds:
      pipelines/attack/stages: |
        defence:
          about: The defender does not roll. One success is taken away for every ${dice|die|dice} of the defence.
          do: net -= round_down(max(0, defence_dice) / ${dice})
    question: {action: punch, inputs: {actor: "${actor}", target: "${target}", defence: dodge}, of: damage}

  Called shots:
    words: aim aimed targeting hit location knee leg knock down prone
    numbers:
      steps: {label: Added to the difficulty, default: 2, range: 0..4}
    adds:
      tables/aims: |
        knee: {difficulty: ${steps}, damage: 0}
      pipelines/attack/stages/after wound: |
        knee:
          about: An attack may aim at the knee, at +${steps} difficulty. If it wounds, the target falls.
          do: if aim == "knee" and damage > 0 then target.prone = yes
    question: {action: punch, inputs: {actor: "${actor}", target: "${target}", aim: knee}, of: "${target}.prone"}

  A new maneuver:
    words: manoeuvre move attack add custom wild swing all-out power haymaker
    numbers:
      loss: {label: Fewer dice to hit, default: 2, range: 1..5}
      gain: {label: More dice of damage, default: 3, range: 1..8}
    adds:
      maneuvers: |
        wild_swing:
          about: A strike at -${loss} to the pool and +${gain} to the damage dice. With no success, the attacker falls.
          like: strike
          stats: {accuracy: -${loss}, damage: ${gain}}
          stages:
            after to hit:
              overreach: if net == 0 then actor.prone = yes
    question: {action: wild_swing, inputs: {actor: "${actor}", target: "${target}", "${actor}.weapon": club}, of: damage}
