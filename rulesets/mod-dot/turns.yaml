houserule: 1
about: Fixed initiative, actions that happen at once, and the price of aborting.
extends: [./cards.yaml, ./ammunition.yaml]

options:
  declare_first:
    about: Actions are declared from the slowest up. With `no`, for a large fight, each is chosen when its time comes.
    ruling: Whoever defends before their time has come then gives up the turn, and pays nothing more.
    default: yes
  abort_needs_roll: no
  celerity_defends: {ruling: "The article counts defences among actions, so by default it can.", default: yes}
  full_defence: {ruling: "The article gives one action a round, so by default a guard meets one attack.", default: no}
  bite_needs_grapple: {ruling: "The article asks for none, so by default neither do we.", default: no}

rulings:
  simultaneous actions: >-
    Those who tie take their first actions together, then their second. Actions against one target are thrown in turn,
    so each uses up a defence. Otherwise they find the sheets as they were when that moment began. Wounds and fires
    take hold when it is over.

traits:
  in_hand:
    about: The action that is about to be taken.
    fields: {move: {type: maneuver}, foe: {type: character}}
    lasts: scene
    quiet: yes
  pending:
    about: What will take hold when this moment is over.
    list_of:
      fields: {levels: 0, kind: {choices: [bashing, lethal, aggravated, fire]}}
    lasts: scene
    quiet: yes

formulas:
  precedence(who):
    about: Ties go to Wits, then to Dexterity without blood. Those who still tie act at once.
    ruling: Blood and wounds count from the next turn's initiative on.
    is: "[who.initiative, who.wits, who.dexterity]"
  due(rank): reveal(cast where it.standing and precedence(it) == rank and count(moves_left(it)) > 0)
  aimed_together(acting):
    about: The fighters of one moment, in groups that share a target.
    is: >-
      if corrected("one_defence")
      then ((acting where it.in_hand.foe == foe) for foe in unique(fighter.in_hand.foe for fighter in acting))
      else ([fighter] for fighter in acting)
  quickened(rank): reveal(cast where it.standing and precedence(it) == rank and it.extra_actions > 0)

pipelines:
  attack: {stats: {attacks: yes}}
  deed: {stats: {attacks: no}}

  abort:
    about: Pays for giving up a declared action to defend.
    ruling: A failed check leaves the declared action as it was.
    takes:
      fighter: {type: character}
    gives: {done: no}
    stages:
      choose: ask fighter for abort_by from ["check", "point"] saying "Abort with a Willpower check, or for a point?"
      point: |
        if abort_by == "point" and fighter.willpower > 0:
          fighter.willpower -= 1
          done = yes
      check: if abort_by == "check" then done = check(fighter.willpower).successes > 0 by fighter
      failure: if not done then say "{fighter} cannot abort in time."

  defend:
    stages:
      before choose:
        no will to abort:
          quiet: yes
          do: |
            if defender.declared and count(guards(defender)) == 0 and reveal(defender.willpower == 0):
              if not defends_by_celerity(defender) then stop
      after abort:
        pay to abort:
          quiet: yes
          do: |
            if aborts and not abort(defender).done:
              defence = none
              stop
      after use an action:
        give up the turn:
          quiet: yes
          do: if scene.fighting then defender.declared = yes

  take_up:
    about: Those of one rank take up their next action.
    ruling: Someone who is attacked in the same moment aborts before any throw is made, or not at all.
    takes:
      group: {list_of: character}
      by_celerity: no
    gives: {acting: {list_of: character, quiet: yes}}
    stages:
      choose:
        quiet: yes
        do: |
          for fighter in group:
            if fighter.standing and not (by_celerity and is_decided):
              fighter.in_hand = if by_celerity then extra_action(fighter) else next_action(fighter)
              if fighter.in_hand.move != none and fighter.in_hand.foe != none then acting += fighter
      abort: |
        let able = acting where not by_celerity and reveal(it.willpower > 0)
        for fighter in able where not it.held and count(guards(it)) == 0:
          if any(other.in_hand.foe == fighter and other.in_hand.move.attacks for other in acting):
            ask fighter for abort from [no, yes] saying "You are attacked in the same moment. Abort to a defence?"
            if abort and abort(fighter).done:
              acting -= fighter
              fighter.plan += record(move = guard, foe = fighter.in_hand.foe, penalty = fighter.split_penalty,
                                     allotted = fighter.allotted)
      at once:
        quiet: yes
        do: |
          scene.at_once = count(acting) > 1
          if scene.at_once then say "At the same moment: {acting}."
      disarm last:
        about: >-
          So that a weapon that is fired as it is knocked away does end on the floor, and a hold or a fall does not
          help another attack of the same moment.
        do: |
          let hinders = if corrected("one_defence") then [hold, clinch, tackle, sweep] else []
          acting = acting sorted by (if it.in_hand.move == disarm then 2 else if it.in_hand.move in hinders then 1 else 0)

  settle:
    about: Ends a moment, and marks what was dealt in it.
    stages:
      over:
        quiet: yes
        do: |
          scene.at_once = no
          for fighter in cast where it.split_penalty > 0 or it.allotted != none:
            fighter.split_penalty = 0
            fighter.allotted = none
      mark: |
        for victim in cast where count(it.pending) > 0:
          for harm in victim.pending:
            if harm.kind == "fire" then ignite(victim, harm.levels) else injure(victim, harm.levels, harm.kind)
          victim.pending = []
          if not victim.standing then say "{victim} falls."
  injure:
    stages:
      before room:
        at once:
          quiet: yes
          do: |
            if scene.at_once:
              victim.pending += record(levels = levels, kind = kind)
              stop
  ignite:
    stages:
      before burn:
        at once:
          quiet: yes
          do: |
            if scene.at_once:
              victim.pending += record(levels = levels, kind = "fire")
              stop

scene:
  traits:
    at_once: {about: Several characters are acting in the same moment., default: no, quiet: yes}
  states:
    round:
      stages:
        after clear:
          fires: |
            scene.fighting = yes
            for fighter in cast where count(it.flames) > 0:
              burn(fighter)
        initiative: |
          for fighter in cast where it.standing:
            fighter.initiative = initiative_rating(fighter) - fighter.armour_penalty
            fighter.initiative += initiative_given("initiative").points by fighter
        after order:
          ranks: let ranks = reveal(unique(precedence(fighter) for fighter in order))
        declare: |
          for fighter in reversed(order) where options.declare_first:
            if fighter.standing and not is_decided then declare(fighter)
        act: |
          for rank in ranks:
            for fighter in order where reveal(precedence(it) == rank and not it.declared):
              if fighter.standing and not is_decided then declare(fighter)
            while count(due(rank)) > 0:
              let acting = take_up(due(rank)).acting
              together for group in aimed_together(acting):
                for fighter in group:
                  fighter.in_hand.move(fighter, fighter.in_hand.foe)
              settle()
        celerity: |
          for number in 1..max(join(0, fighter.extra_actions for fighter in order)):
            for rank in ranks:
              if count(quickened(rank)) > 0 and not is_decided:
                let quick = take_up(quickened(rank), by_celerity = yes).acting
                together for group in aimed_together(quick):
                  for fighter in group:
                    fighter.in_hand.move(fighter, fighter.in_hand.foe)
                settle()
    over:
      stages:
        before clear:
          fires burn out:
            ruling: Turns go on passing for whoever still burns.
            do: |
              for fighter in cast:
                while count(fighter.flames) > 0:
                  new_turn(fighter)
                  burn(fighter)
                  pass 1 turn for fighter
              scene.fighting = no
