heading: Powers
recipes:
  A new Discipline power:
    words: add custom vampire blood buff gift spell fortitude stone skin soak
    numbers:
      dice: {label: Soak dice, default: 3, range: 1..8}
      turns: {label: Turns, default: 3, range: 1..10}
      dots: {label: Dots of Fortitude needed, default: 2, range: 1..5}
    adds:
      spends/blood: |
        harden:
          about: With Fortitude ${dots}, a point of blood adds ${dice|die|dice} to soak for ${turns|turn|turns}.
          cost: 1
          when: actor.fortitude >= ${dots} and not actor.stone_skin
          do: actor.stone_skin = yes
      traits: |
        stone_skin: {default: no, lasts: ${turns|turn|turns}, modifies: {soak_pool: ${dice}}}
    question: {action: punch, inputs: {actor: "${actor}", target: "${target}", "${target}.stone_skin": yes}, of: damage}

  A venom:
    words: poison toxin sting condition weaken lower stamina
    numbers:
      dots: {label: Dots of Stamina lost, default: 2, range: 1..5}
      turns: {label: Turns, default: 3, range: 1..10}
    adds:
      maneuvers: |
        sting:
          about: A punch that, if it wounds, takes ${dots|dot|dots} of Stamina for ${turns|turn|turns}, counting this one.
          like: punch
          stages: {after wound: {poison: if damage > 0 then target.venom = ${dots}}}
      traits: |
        venom: {default: 0, lasts: ${turns|turn|turns}, modifies: {stamina: -self.venom}}
    question: {action: punch, inputs: {actor: "${actor}", target: "${target}", "${target}.venom": "${dots}"}, of: damage}

  A gaze:
    words: fear dread presence intimidate stare social attack condition penalty discipline
    numbers:
      dice: {label: Dice lost, default: 2, range: 1..5}
      turns: {label: Turns, default: 2, range: 1..10}
    adds:
      maneuvers: |
        gaze:
          about: An attack with Charisma + Intimidation. A hit takes ${dice|die|dice} from the target's actions and defences for ${turns|turn|turns}, counting this one.
          pipeline: attack
          stats: {attribute: charisma, ability: intimidation, harms: no, aimable: no, ranged: yes}
          stages: {after hit: {unnerve: target.unnerved = yes}}
      traits: |
        unnerved: {default: no, lasts: ${turns|turn|turns}, modifies: {pool_for: -${dice}}}
    question: {action: punch, inputs: {actor: "${actor}", target: "${target}", "${actor}.unnerved": yes}, of: damage}

  A feint:
    words: trick bluff set up opening bonus next attack maneuver
    adds:
      maneuvers: |
        feint:
          about: Roll Wits + Melee. Each success adds a die to the next attack, if that comes this turn or the next.
          pipeline: deed
          stages: {effect: 'actor.opening = feat(actor, "wits", "melee").successes'}
      traits: |
        opening: {default: 0, lasts: 2 turns, modifies: {attack_pool: self.opening}}
      pipelines/attack/stages/after to hit: |
        use the opening: {about: An attack uses up the dice from a feint., do: actor.opening = 0}
    question: {action: punch, inputs: {actor: "${actor}", target: "${target}", "${actor}.opening": 0..4}, of: damage}

  A Merit:
    words: new flaw advantage ambidextrous off hand two weapons dual wield
    adds:
      traits: |
        ambidextrous:
          about: An ambidextrous fighter attacks with the off hand at no penalty.
          default: no
          modifies:
            attack_difficulty: {add: -1, when: move.hand == "off_hand"}
    not_over: {vampire: It has this Merit already.}
    question:
      action: off_hand_strike
      inputs: {actor: "${actor}", target: "${target}", "${actor}.off_hand": knife, "${actor}.ambidextrous": yes}
      of: damage

  Frenzy:
    words: rage berserk beast vampire ignore wound penalties
    numbers:
      levels: {label: Levels that call for the roll, default: 4, range: 1..6}
    adds:
      triggers: |
        frenzy:
          about: A vampire who reaches ${levels|level|levels} of damage rolls Willpower. With no success, they frenzy, and feel no wounds for the scene.
          when: self.undead and self.marked >= ${levels}
          do: self.frenzied = check(self.willpower_rating).successes == 0 by self
      traits: |
        frenzied: {default: no, lasts: scene, modifies: {wound_penalty: {set: 0}}}
    not_over: {vampire: It has frenzy already.}
    question:
      action: injure
      inputs: {victim: "${target}", levels: 1..6, "${target}.nature": vampire}
      of: ${target}.wound_penalty

  Regeneration:
    words: heal healing regenerate werewolf garou recover every turn
    adds:
      triggers: |
        regeneration:
          about: Someone who regenerates heals one level at the end of each turn, lethal before bashing.
          every: turn
          when: self.regenerates and self.fate == "alive" and self.lethal + self.bashing > 0
          do: if self.lethal > 0 then self.lethal -= 1 else self.bashing -= 1
      traits: |
        regenerates: no
    question: {action: scene, inputs: {"${target}.regenerates": yes}, of: scene.winner, simulated: yes}
