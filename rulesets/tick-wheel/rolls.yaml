houserule: 1
about: What extra dice and a changed difficulty mean for the first tick, and for a wound, which always takes three dice.
extends: ./wheel.yaml

pipelines:
  dice_given:
    about: The extra dice that someone has given for this. There are none unless they have.
    takes:
      purpose: {choices: [initiative, damage, soak]}
      extra: 0
    gives: {dice: 0}
    quiet: yes
    stages:
      pass on: dice = extra

  difficulty_given:
    about: The target number, as someone may have changed it.
    takes:
      purpose: {choices: [soak]}
      usual: {type: number}
    gives: {difficulty: 0}
    quiet: yes
    stages:
      pass on: difficulty = usual

  join_the_wheel:
    stages:
      after roll:
        adjusted:
          ruling: Each extra die for initiative brings the first tick one nearer.
          needs: wait
          do: wait -= dice_given("initiative").dice by actor

  attack:
    stages:
      before force:
        adjusted damage:
          ruling: Each extra die of damage adds 1 to the rating.
          needs: base
          do: base += dice_given("damage").dice by actor
      before wound:
        adjusted soak:
          ruling: Each extra die of soak takes 1 off the target number, which is the difficulty of that roll.
          needs: target_number
          do: |
            let harder = difficulty_given("soak", target_number).difficulty - target_number by target
            target_number += harder
            target_number -= dice_given("soak").dice by target

rolls:
  adjustable:
    dice_given:
      inputs: {dice: extra}
      purpose: purpose
    difficulty_given:
      inputs: {difficulty: usual}
      purpose: purpose
  reactions: {initiative: []}
