houserule: 1
about: The turn.
extends: [./feats.yaml, ./actions.yaml]

options:
  longest_fight:
    about: After this many turns the Storyteller is asked whether to go on, so that a stalemate ends.
    default: 30
    range: 1..

traits:
  initiative: {default: 0, lasts: scene}

formulas:
  initiative_rating(who):
    about: What is added to the die for initiative.
    ruling: Initiative is Dexterity + Wits + the weapon's speed - wounds, plus a die, rolled anew each turn.
    to_modify: yes
    is: who.dexterity + who.wits + in_hand(who).speed - who.wound_penalty
  precedence(who):
    about: The higher acts first; later items break ties.
    ruling: A tie goes to the higher rating, and then by the order of the cast.
    is: "[who.initiative, initiative_rating(who)]"
  fastest_first: reveal(cast where it.standing sorted by precedence(it) descending)
  may_act(who): who.standing and who.stance == "ready" and count(foes(who)) > 0

pipelines:
  initiative_given:
    about: The extra dice that someone has given for initiative. There are none unless they have.
    ruling: Initiative is a total, so each extra die adds 1 to it.
    takes:
      purpose: {choices: [initiative]}
      extra: 0
    gives: {points: 0}
    quiet: yes
    stages:
      pass on: points = extra

rolls:
  adjustable:
    initiative_given:
      inputs: {dice: extra}
      purpose: purpose
  reactions: {initiative: []}

scene:
  in_play: standing
  traits:
    round: 0
    winner: {about: The first of those who are left., type: character}
  actions:
    yield: {by: owner}
    feat: {by: owner}
    injure: {by: storyteller}
  start: round
  states:
    round:
      stages:
        count: scene.round += 1
        clear:
          quiet: yes
          do: |
            for fighter in cast:
              new_turn(fighter)
              fighter.stance = "ready"
        initiative: |
          for fighter in cast where it.standing:
            fighter.initiative = initiative_rating(fighter) + 1d10 by fighter
            fighter.initiative += initiative_given("initiative").points by fighter
        order: order = fastest_first
        act: |
          for fighter in order:
            if may_act(fighter) then take_turn(fighter)
        delayed actions: |
          for fighter in order where it.delayed:
            if may_act(fighter) then take_turn(fighter)
        further actions:
          needs: [order, foes, stance, take_turn]
          do: |
            for fighter in order where actions_in_a_turn(it) > 1:
              for further in 2..actions_in_a_turn(fighter):
                if fighter.standing and fighter.stance != "dodging" and count(foes(fighter)) > 0 then take_turn(fighter)
        the turn passes: pass 1 turn
        stalemate:
          quiet: yes
          do: |
            go_on = yes
            if not is_decided and scene.round mod options.longest_fight == 0:
              ask storyteller for go_on from [no, yes] saying "That is {scene.round} turns. Go on?"
      next:
        over: is_decided or not go_on
        round: otherwise
    over:
      stages:
        clear: |
          for fighter in cast:
            new_turn(fighter)
        winner:
          quiet: yes
          do: |
            if is_decided then scene.winner = first(cast where it.standing)
            say if scene.winner == none then "Nobody wins." else "Left standing: {cast where it.standing}."
