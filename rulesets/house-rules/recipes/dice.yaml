heading: The dice
recipes:
  10s count double:
    words: tens ten twice two successes critical crit
    numbers:
      worth: {label: Successes for a 10, default: 2, range: 2..5}
    adds:
      pipelines/check/stages: |
        tens count twice:
          about: Every 10 is ${worth} successes, with or without a specialty, except on a die that is rolled again.
          do: rolled += tens * (${worth} - 1)
    question: {action: check, inputs: {pool: 6}, of: successes}

  1s do not cancel:
    words: ones one subtract remove ignore rule of cancelling
    adds:
      pipelines/check/stages: |
        cancel:
          about: A 1 takes no success away.
          do: cancelled = 0
    question: {action: check, inputs: {pool: 6}, of: successes}

  Exploding 10s:
    words: tens ten explode reroll roll again 10-again 9-again 8-again 9s 8s open-ended
    numbers:
      face: {label: Lowest face that explodes, default: 10, range: 8..10}
    adds:
      pipelines/check/stages: |
        tens roll again:
          about: Every die that shows ${face} or more earns another die, with or without a specialty.
          do: |
            again = count(dice where it >= ${face})
            while again > 0:
              more = roll(again, d10)
              rolled += count(more where it >= difficulty)
              if options.ones_cancel_on_rerolls then ones += count(more where it == 1)
              again = count(more where it >= ${face})
    question: {action: check, inputs: {pool: 4}, of: successes}

  Rarer botches:
    words: botch botching fewer less often fumble critical failure 1s ones
    numbers:
      share: {label: One die in so many shows 1, default: 2, range: 2..5}
    adds:
      pipelines/check/stages/after botch: |
        rarer botches:
          about: A roll botches only if at least 1 in ${share} of its dice show a 1.
          do: if ones < pool / ${share} then botch = no
    question: {action: check, inputs: {pool: 1..8}, of: botch}

  Harder rolls:
    words: default standard difficulty 7 target number higher raise gritty
    numbers:
      steps: {label: Added to the difficulty, default: 1, range: 1..4}
    adds:
      pipelines/check/stages/before roll: |
        harder rolls:
          about: Every difficulty is ${steps} higher, up to 10, except for damage and soak.
          do: if is_action then difficulty = min(10, difficulty + ${steps})
    question: {action: check, inputs: {pool: 6}, of: successes}

  Willpower buys dice:
    words: spend spending point extra bonus instead
    numbers:
      dice: {label: Dice for a point, default: 3, range: 1..10}
    adds:
      pipelines/check/stages: |
        willpower:
          about: A point of Willpower adds ${dice|die|dice} to a roll, in place of a success.
          do: if spend_willpower then pool += ${dice}
    question: {action: check, inputs: {pool: 4, spend_willpower: yes}, of: successes}

  Automatic success:
    words: routine skip without no roll rolling take easy auto
    adds:
      pipelines/feat/stages/after pool: |
        automatic success:
          about: On a feat, a pool as large as the difficulty may take one success without rolling.
          do: |
            if pool >= difficulty:
              ask actor for take_one from [no, yes] saying "Take one success without rolling?"
              if take_one:
                successes = 1
                stop
    question:
      action: feat
      inputs:
        actor: ${actor}
        attribute: dexterity
        ability: athletics
        take_one: yes
        ${actor}.dexterity: 4
        ${actor}.athletics: 2
      of: successes

  Stunts:
    words: stunt bonus extra dice description describing reward cool
    numbers:
      dice: {label: Most dice for a stunt, default: 3, range: 1..6}
    adds:
      pipelines/attack/stages/after pool: |
        stunt:
          about: The Storyteller adds up to ${dice|die|dice} to an attack that is well described.
          do: |
            ask storyteller for stunt from 0..${dice} saying "How many stunt dice for {actor}?"
            pool += stunt
    question: {action: punch, inputs: {actor: "${actor}", target: "${target}", stunt: "${dice}"}, of: damage}
