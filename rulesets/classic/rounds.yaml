houserule: 1
about: Rounds, in which everyone rolls initiative, declares and acts.
extends: ./declarations.yaml

traits:
  initiative: {default: 0, lasts: scene}

formulas:
  precedence(who):
    about: The higher acts first; later items break ties.
    ruling: Those who still tie act in the order of the cast.
    is: "[who.initiative, initiative_rating(who)]"
  fastest_first: reveal(cast where it.standing sorted by precedence(it) descending)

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
    hazard: {by: storyteller}
    injure: {by: storyteller}
  start: round
  states:
    round:
      stages:
        count: scene.round += 1
        clear: |
          for fighter in cast:
            new_turn(fighter)
        blood: |
          for fighter in cast where it.standing and spends_blood(it) and it.blood > 0 and not is_decided:
            use_blood(fighter)
        initiative: |
          for fighter in cast where it.standing:
            fighter.initiative = initiative_rating(fighter) + 1d10 by fighter
            fighter.initiative += initiative_given("initiative").points by fighter
        order: order = fastest_first
        declare: |
          for fighter in reversed(order):
            if fighter.standing and count(foes(fighter)) > 0 then declare(fighter)
        act: |
          for fighter in order:
            while fighter.standing and count(moves_left(fighter)) > 0:
              action = next_action(fighter)
              if action.foe != none then action.move(fighter, action.foe)
            fighter.split_penalty = 0
            fighter.allotted = none
        celerity:
          about: After everyone has acted, in turns, from the fastest.
          do: |
            for number in 1..max(join(0, fighter.extra_actions for fighter in order)):
              for fighter in order:
                if fighter.standing and fighter.extra_actions > 0 and not is_decided:
                  action = extra_action(fighter)
                  if action.move != none then action.move(fighter, action.foe)
        stalemate: |
          let go_on = yes
          if not is_decided and scene.round mod options.longest_fight == 0:
            ask storyteller for go_on from [no, yes] saying "That is {scene.round} turns. Go on?"
        the turn passes: pass 1 turn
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

displays:
  initiative:
    kind: order
    when: scene.round > 0
    who: fastest_first
    label: self.initiative
    why: >-
      if action == "use_blood" then "spends blood before initiative is rolled."
      else if action == "declare" then "declares now, since the slowest declare first."
      else if action == "extra_action" then "has an extra action, and those come last."
      else "acts now, since the fastest act first."
