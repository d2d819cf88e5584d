houserule: 1
about: Feeding, healing and torpor.
extends: [classic, ./beast.yaml]

tables:
  torpors:
    about: How long a torpor from wounds lasts, by Humanity.
    10: a day
    9: three days
    8: a week
    7: two weeks
    6: a month
    5: a year
    4: ten years
    3: fifty years
    2: a century
    1: five centuries
    0: a thousand years or more

traits:
  drained: {about: The points of blood that a mortal or a ghoul has lost., range: 0..10}
  blood_spent: {about: The points spent this turn., range: 0.., lasts: turn, seen_by: owner, quiet: yes}

formulas:
  can_pay(who, points):
    ruling: What costs more than the blood per turn can be bought, if it is the turn's first blood.
    is: >-
      points == 0 or who.blood >= points and (who.blood_spent == 0 or who.blood_spent + points <= who.blood_per_turn)
  blood_in(who): if who.undead then who.blood else 10 - who.drained
  nourishment(who, points): {about: What drinking these points adds to the pool., to_modify: yes, is: points}
  healing_cost(who, points): {about: The blood that heals one level., to_modify: yes, is: points}
  wounds_on_waking(who): {about: The levels that are marked at the least after a day's rest., to_modify: yes, is: 0}

pipelines:
  drain:
    about: Takes blood out of someone.
    ruling: The living hold ten points, and each after the second is a lethal level.
    takes:
      victim: {type: character}
      points: {range: 0..}
    gives: {taken: 0}
    stages:
      amount: taken = min(points, blood_in(victim))
      take: |
        if victim.undead:
          victim.blood -= taken
        else:
          victim.drained += taken
          if victim.drained > 2 then injure(victim, min(taken, victim.drained - 2), "lethal")

  drink:
    about: A vampire feeds on someone who cannot or will not resist. The taste provokes a hungry one.
    takes:
      actor: {type: character}
      target: {type: character}
      points: {default: 3, range: 1..10}
    when:
      only a vampire feeds: actor.undead
      the vampire is in torpor or destroyed: actor.fate == "alive"
      nobody can feed on themselves: actor != target
    stages:
      taste: if is_hungry(actor) then resist_frenzy(actor, provocations.taste_of_blood)
      drink: taken = drain(target, points).taken
      fill: actor.blood = max(actor.blood, min(actor.max_blood, actor.blood + nourishment(actor, taken)))
      report: say "{actor} feeds on {target}."

  mend:
    about: Blood heals one level of lethal, or else of bashing. Even the Incapacitated can do this.
    takes:
      actor: {type: character}
    when:
      the character cannot spend blood: actor.nature != "mortal" and actor.fate == "alive" and not actor.staked
      there is nothing to heal: actor.lethal + actor.bashing > 0
      there is not enough blood this turn: can_pay(actor, healing_cost(actor, 1))
    stages:
      pay: |
        actor.blood -= healing_cost(actor, 1)
        actor.blood_spent += healing_cost(actor, 1)
      heal: if actor.lethal > 0 then actor.lethal -= 1 else actor.bashing -= 1

  sleep:
    about: A vampire rests for a day, and spends a point of blood to wake.
    ruling: One aggravated level can heal, for five more points.
    takes:
      actor: {type: character}
    when:
      only a vampire sleeps by day: actor.undead
      the vampire is in torpor or destroyed: actor.fate == "alive"
    stages:
      wake: actor.blood -= 1
      aggravated: |
        let price = healing_cost(actor, 5)
        if actor.aggravated > 0 and actor.blood >= price:
          ask actor for heal_aggravated from [yes, no] saying "Heal an aggravated level for {price} blood?"
          if heal_aggravated:
            actor.blood -= price
            actor.aggravated -= 1
      old wounds: actor.lethal += max(0, wounds_on_waking(actor) - actor.marked)
      a new night: actor.blood_spent = 0

  next_turn:
    about: A turn passes for everyone. It is for a free scene, in which none passes by itself.
    stages:
      not in a fight:
        about: It would wipe out the actions that have been declared.
        needs: declared
        do: |
          if any(fighter.declared for fighter in cast):
            say "In a fight, turns pass by themselves."
            stop
      the turn passes: pass 1 turn

  rise:
    about: Once the time of a torpor is up, a point of blood buys one try at waking. The vampire rises Crippled.
    ruling: The roll is Humanity at difficulty 8.
    takes:
      actor: {type: character}
    when:
      the character is not in torpor: actor.fate == "torpor"
      the vampire has to be given blood first: actor.blood > 0
    stages:
      pay: actor.blood -= 1
      roll: successes = check(actor.humanity, 8).successes by actor
      sleep on: if successes == 0 then stop
      wake: actor.fate = "alive"
      crippled: |
        if actor.incapacitated:
          let lightest = if actor.bashing > 0 then "bashing" else if actor.lethal > 0 then "lethal" else "aggravated"
          actor[lightest] -= 1

  injure:
    stages:
      after death:
        torpor:
          about: A vampire who is Incapacitated with no blood falls into it too.
          needs: beyond
          do: |
            if victim.undead and victim.incapacitated and (room > 0 or beyond > 0):
              if victim.fate == "alive" and reveal(victim.blood == 0) then victim.fate = "torpor"
              if victim.fate == "torpor" then tell victim "{victim} will lie in torpor for {torpors[victim.humanity]}."

scene:
  actions:
    mend: {by: owner}
    drink: {by: storyteller}
    sleep: {by: storyteller}
    rise: {by: storyteller}
    next_turn: {by: storyteller}
