houserule: 1
about: The powers that wound, or that change an attack, with the conditions that they leave.
extends: [classic/combat, ./fights.yaml]

traits:
  unseen:
    about: It ends with the character's next attack.
    ruling: It gives that attack 2 dice, and attacks on them 2 more difficulty, unless the foe's Auspex matches their Obfuscate.
    default: no
    lasts: scene
    seen_by: everyone
    modifies:
      attack_pool: {add: 2, when: target.auspex < self.obfuscate}
      attack_difficulty: {as: target, add: 2, when: actor.auspex < self.obfuscate}
  shadowed:
    default: no
    lasts: scene
    modifies: {stealth: 1, intimidation: 1, attack_difficulty: {as: target, add: 1, when: move.ranged}}
  shrouded:
    default: no
    lasts: scene
    modifies: {attack_difficulty: 2, soak_pool: -2}
  tentacled:
    default: no
    lasts: scene
    modifies: {intimidation: 3, actions_in_a_turn: 1}
  majestic: {default: no, lasts: scene, seen_by: everyone}
  clawed:
    default: no
    lasts: scene
    modifies: {has_claws: {set: yes}}
  bodiless: {about: Can neither attack nor be hit. Fire and sunlight still harm., default: no, lasts: scene, seen_by: everyone}
  poisoned:
    about: Dots of Stamina lost.
    range: 0..
    lasts: scene
    modifies: {stamina: -self.poisoned}
  envenomed: {about: The hits with a blade that will be aggravated., range: 0.., lasts: scene}
  scaly:
    default: no
    lasts: scene
    modifies:
      appearance: {at_most: 1}
      soak_pool: {add: 'if kind == "aggravated" then rating(self, "stamina") else 1'}
      damage_pool: {add: 1, when: move == "bite"}
  horrid:
    default: no
    lasts: scene
    modifies: {physical: 3, social: {set: 0}, damage_pool: {add: 1, when: move.ability == "brawl"}}

formulas:
  usual_move(who):
    ruling: Whoever would punch uses claws if they can, and grows them first.
    is: >-
      if as_before != "punch" then as_before else if has_claws(who) then "claw"
      else if who.protean >= 2 and can_pay(who, 1) then "feral_claws" else "punch"

pipelines:
  attack:
    when:
      the attacker has no body: not actor.bodiless
      claws have to be grown first, with feral_claws at Protean 2: >-
        maneuver.name != "claw" or has_claws(actor) or actor.protean + actor.vicissitude == 0 or not corrected("claws")
    stages:
      after let go:
        majesty: |
          if target.majestic and share == 0:
            daring = check(actor.courage, max(2, min(10, target.charisma + target.intimidation))).successes by actor
            if daring == 0:
              say "{actor} cannot bring themselves to attack {target}."
              stop
      before miss:
        seen again: actor.unseen = no
        nothing to hit: if target.bodiless then net = 0
      after kind:
        venom: |
          if actor.envenomed > 0 and weapon.form == "melee" and kind == "lethal":
            actor.envenomed -= 1
            kind = "aggravated"

maneuvers:
  a_power:
    when:
      a touch needs both to have a body: not maneuver.touch or target == none or not (actor.bodiless or target.bodiless)

  # Chimerstry
  horrid_reality:
    about: An illusion that wounds, for a lethal level with each success and no soak.
    like: a_power
    stats: {discipline: chimerstry, level: 5, willpower: 2, attribute: manipulation, ability: subterfuge,
            against: [perception, self_control]}
    stages: {effect: 'injure(victim, successes, "lethal")'}

  # Obfuscate
  vanish:
    about: Slips out of sight while the target looks on.
    like: a_power
    stats: {discipline: obfuscate, level: 4, attribute: charisma, ability: stealth, against: [wits, alertness], at_least: 3}
    stages: {effect: actor.unseen = yes}
  unseen_presence:
    about: Goes unnoticed.
    ruling: It takes a success on Wits + Stealth, from behind cover.
    like: a_power
    stats: {discipline: obfuscate, level: 2, on_self: yes, attribute: wits, ability: stealth}
    when: {it needs cover: actor.cover != "none"}
    stages: {effect: actor.unseen = yes}

  # Obtenebration
  shadow_play:
    about: A die more of Stealth and Intimidation, and shots at the vampire are 1 harder.
    like: a_power
    stats: {discipline: obtenebration, level: 1, on_self: yes, blood: 1}
    stages: {effect: actor.shadowed = yes}
  shroud_of_night:
    about: Darkness adds 2 to the difficulty of the target's attacks, and takes 2 dice from their soak.
    ruling: It covers one target, for this turn and one more with each success.
    like: a_power
    stats: {discipline: obtenebration, level: 2, attribute: manipulation, ability: occult, difficulty: 7}
    stages: {effect: victim.shrouded = yes lasting successes + 1 turns}
  arms_of_the_abyss:
    about: A tentacle with each success, whose Strength and Dexterity are the vampire's Obtenebration.
    like: a_power
    stats: {discipline: obtenebration, level: 3, blood: 1, attribute: manipulation, ability: occult, difficulty: 7}
  black_metamorphosis:
    about: Three more dice of Intimidation, and tentacles.
    ruling: The tentacles are one more action in a turn.
    like: a_power
    stats: {discipline: obtenebration, level: 4, on_self: yes, blood: 2, attribute: manipulation, ability: courage,
            difficulty: 7}
    stages: {effect: actor.tentacled = yes}
  tenebrous_form:
    about: Turns to shadow.
    like: a_power
    stats: {discipline: obtenebration, level: 5, on_self: yes, blood: 3}
    stages: {effect: actor.bodiless = yes}

  # Presence
  majesty:
    about: Whoever would attack the vampire needs a success with Courage, against Charisma + Intimidation.
    like: a_power
    stats: {discipline: presence, level: 5, on_self: yes, willpower: 1}
    stages: {effect: actor.majestic = yes}

  # Protean
  feral_claws:
    about: Grows claws, which deal Strength + 1 aggravated.
    like: a_power
    stats: {discipline: protean, level: 2, on_self: yes, blood: 1}
    stages: {effect: actor.clawed = yes}
  mist_form:
    about: Turns to mist.
    ruling: The change takes one action, not three turns.
    like: a_power
    stats: {discipline: protean, level: 5, on_self: yes, blood: 1}
    stages: {effect: actor.bodiless = yes}

  # Quietus
  scorpions_touch:
    about: Poison takes a dot of Stamina, unless the target resists.
    ruling: One point of blood at a time, by touch, and for the scene.
    like: a_power
    stats: {discipline: quietus, level: 2, touch: yes, blood: 1, attribute: willpower_rating, resist: [stamina, fortitude]}
    stages: {effect: victim.poisoned += 1}
  dagons_call:
    about: Stamina against Stamina, each at the other's Willpower. What is left is lethal, with no soak.
    ruling: The touch and the call are one action.
    like: a_power
    stats: {discipline: quietus, level: 3, touch: yes, willpower: 1, attribute: stamina, against: [willpower_rating],
            resist: [stamina], resist_against: [willpower_rating]}
    stages: {effect: 'injure(victim, successes, "lethal")'}
  baals_caress:
    about: The next hit with a blade is aggravated.
    like: a_power
    stats: {discipline: quietus, level: 4, on_self: yes, blood: 1}
    stages: {effect: actor.envenomed += 1}
  taste_of_death:
    about: Spits blood, for two dice of aggravated damage.
    ruling: One point of blood at a time. It cannot be dodged.
    like: a_power
    stats: {discipline: quietus, level: 5, blood: 1, attribute: stamina, ability: athletics}
    stages:
      effect: hazard(victim, check(2, purpose = "damage").successes, "other", "aggravated")

  # Serpentis
  tongue_of_the_asp:
    about: An attack with the tongue, which deals Strength aggravated.
    pipeline: attack
    stats: {kind: aggravated, while_held: yes}
    when: {the character lacks the dots for this power: actor.serpentis >= 2}
  skin_of_the_adder:
    about: Stamina soaks aggravated damage, a bite gains a die, and Appearance falls to 1.
    ruling: Any other soak gains a die, in place of a lower difficulty. The scales soak fire and sunlight too.
    like: a_power
    stats: {discipline: serpentis, level: 3, on_self: yes, blood: 1, willpower: 1}
    stages: {effect: actor.scaly = yes}

  # Thaumaturgy
  blood_rage:
    about: A vampire has to spend a point of blood for each success.
    ruling: The blood buys nothing, and the target resists frenzy.
    like: a_power
    stats: {discipline: path_of_blood, level: 2, touch: yes, blood: 1, attribute: willpower_rating, difficulty: 5}
    when: {it works only on a vampire: target == none or reveal(target.undead)}
    stages:
      effect: |
        drain(victim, successes)
        resist_frenzy(victim)
  theft_of_vitae:
    about: Takes a point of blood with each success, from afar.
    like: a_power
    stats: {discipline: path_of_blood, level: 4, blood: 1, attribute: willpower_rating, difficulty: 7}
    stages: {effect: "actor.blood = min(actor.max_blood, actor.blood + drain(victim, successes).taken)"}
  cauldron_of_blood:
    about: Each success boils away a point of blood, for an aggravated level to a vampire and a lethal one to the living.
    ruling: It costs blood, as the rest of the path does, and there is no soak.
    like: a_power
    stats: {discipline: path_of_blood, level: 5, touch: yes, blood: 1, attribute: willpower_rating, difficulty: 8}
    stages:
      effect: |
        boiled = min(successes, blood_in(victim))
        if victim.undead then victim.blood -= boiled else victim.drained += boiled
        injure(victim, boiled, if victim.undead then "aggravated" else "lethal")
  palm_of_flame:
    about: One level of fire.
    ruling: Each of the flames burns once, and is soaked at the usual difficulty.
    like: a_power
    stats: {discipline: lure_of_flames, level: 2, blood: 1, attribute: willpower_rating, difficulty: 5}
    stages: {effect: "hazard(victim, 1)"}
  campfire:
    about: Two levels of fire.
    like: palm_of_flame
    stats: {level: 3, difficulty: 6}
    stages: {effect: "hazard(victim, 2)"}
  inferno:
    about: Three levels of fire.
    like: palm_of_flame
    stats: {level: 5, difficulty: 8}
    stages: {effect: "hazard(victim, 3)"}

  # Vicissitude
  bonecraft:
    about: Twists the target's bones.
    ruling: Each success is a lethal level, which can be soaked.
    like: a_power
    stats: {discipline: vicissitude, level: 3, touch: yes, blood: 1, attribute: strength, ability: medicine, difficulty: 7}
    stages: {effect: 'hazard(victim, successes, "other", "lethal")'}
  horrid_form:
    about: Three more dots in each physical attribute, none in the social ones, and a die more of brawling damage.
    like: a_power
    stats: {discipline: vicissitude, level: 4, on_self: yes, blood: 2}
    stages: {effect: actor.horrid = yes}
  bloodform:
    about: Turns to blood.
    ruling: The whole body changes, for one point.
    like: a_power
    stats: {discipline: vicissitude, level: 5, on_self: yes, blood: 1}
    stages: {effect: actor.bodiless = yes}

  take_shape:
    about: Leaves a form of shadow, mist or blood.
    pipeline: deed
    when: {the character has a body: actor.bodiless}
    stages: {effect: actor.bodiless = no}
