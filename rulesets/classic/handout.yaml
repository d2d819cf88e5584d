houserule: 1
about: The players' page. Each line names what it rests on, so that it is left out when a house rule changes that.
extends: ./setbacks.yaml

handout:
  edition: edition
  quick_reference:
    The dice:
      Successes:
        about: Roll a pool of d10s. Each die that meets the difficulty, usually 6, is a success.
        rests_on: [check.roll, check.count, check.difficulty]
      Ones:
        - options: {ones_cancel_damage: no}
          about: Each 1 cancels a success, except on damage and soak.
          rests_on: [check.ones, check.cancel, check.total]
        - options: {ones_cancel_damage: yes}
          about: Each 1 cancels a success, even on damage and soak.
          rests_on: [check.ones, check.cancel, check.total]
      Botch:
        - options: {edition: second, ones_cancel_damage: [no, yes]}
          about: More 1s than successes are a botch.
          rests_on: [check.ones, check.cancel, check.botch]
        - options: {edition: [revised, twentieth], ones_cancel_damage: [no, yes]}
          about: A 1, with no die that succeeds, is a botch.
          rests_on: [check.ones, check.botch]
      Tens:
        - options: {edition: [second, revised], ones_cancel_on_rerolls: [no, yes]}
          about: With a specialty, each 10 earns another die.
          rests_on: [check.tens, check.tens count twice, check.tens roll again]
        - options: {edition: twentieth, ones_cancel_on_rerolls: [no, yes]}
          about: With a specialty, each 10 counts twice.
          rests_on: [check.tens, check.tens count twice, check.tens roll again]
      Willpower:
        about: A point, spent before the roll, is one sure success and rules out a botch.
        rests_on: [check.willpower, check.total]
    The turn:
      Blood:
        about: Vampires spend blood first, to raise an attribute, to heal, or for Celerity.
        rests_on: [round.blood, blood.strength, blood.dexterity, blood.stamina, blood.heal, blood.celerity]
      Initiative:
        - options: {edition: [second, revised]}
          about: Each turn, roll a die and add Dexterity + Wits, less wounds.
          rests_on: [round.initiative]
        - options: {edition: twentieth}
          about: Each turn, roll a die and add Dexterity + Wits + unspent Celerity, less wounds.
          rests_on: [round.initiative]
      Order:
        about: Declare from the slowest up, and act from the fastest down. Celerity's actions come last.
        rests_on: [round.order, round.declare, round.act, round.celerity]
      Several actions:
        - options: {edition: revised}
          about: The first loses a die for each action that you take, and each later one loses one more.
          rests_on: [declare.lose dice]
        - options: {edition: [second, twentieth]}
          about: Take the smallest of their pools, and divide its dice among them.
          rests_on: [declare.split the smallest pool]
      Guard:
        - options: {full_defence: yes}
          about: Keep an action back for one defence. A whole turn's guard meets every attack, with a die fewer each time.
          rests_on: [guard, defend.use an action, declare.commit]
        - options: {full_defence: no}
          about: Keep an action back for one defence.
          rests_on: [guard, defend.use an action, declare.commit]
      Abort:
        - options: {abort_needs_roll: yes}
          about: With no guard, a success on your Willpower rating turns your next action into a defence.
          rests_on: [defend.abort]
        - options: {abort_needs_roll: no}
          about: With no guard, you may turn your next action into a defence.
          rests_on: [defend.abort]
    An attack:
      To hit:
        about: Roll Dexterity + Brawl, Melee or Firearms. A tackle, a clinch or a hold uses Strength.
        rests_on: [attack.ability, attack.pool, attack.to hit, punch, strike, shoot]
      Difficulty:
        about: It is 6, and more for some maneuvers. Aiming adds 1 for a limb, 2 for the head and 3 for a precise spot.
        rests_on: [attack.difficulty, attack.modified difficulty, check.difficulty]
      Defence:
        about: The target may roll to dodge, block or parry, and each success cancels one. Only a dodge helps against a shot.
        rests_on: [attack.defence, attack.choose defence, defend.choose, attack.miss]
      Damage dice:
        about: Strength + the weapon, or a gun's own dice, and one more for each success after the first.
        rests_on: [attack.base damage, attack.extra dice, attack.damage dice, attack.modified damage]
      Damage:
        about: Roll them at difficulty 6. Each success is a health level.
        rests_on: [attack.damage]
      Soak:
        about: The target rolls soak dice at difficulty 6, and each success stops a level.
        rests_on: [attack.soak]
    Wounds:
      Soak dice:
        about: Armour, and Stamina against bashing. A vampire has Stamina against lethal too, and Fortitude against all.
        rests_on: [attack.armour, attack.soak dice, attack.modified soak]
      Vampires:
        about: They halve bashing after soak, and a bullet is bashing unless it hits the head.
        rests_on: [attack.halve, attack.bullets]
      Health:
        about: Levels 2 and 3 cost a die, 4 and 5 cost two, and 6 costs five. At 7 you are Incapacitated.
        rests_on: [health_tracks.standard, wound_penalty, incapacitated, bodily_pool]
      Dazed:
        about: More levels from one blow than your Stamina, or Stamina + 2 for a vampire, cost you the next turn.
        rests_on: [attack.daze, dazed]

  cast:
    about: The fighters are mortals with 3 dots in all that counts, and no armour.
    Attacker: {nature: mortal, strength: 3, dexterity: 3, stamina: 3, wits: 3, charisma: 3, brawl: 3, melee: 3,
               firearms: 3, athletics: 3, intimidation: 3, weapon: sword}
    Defender: {nature: mortal, strength: 3, dexterity: 3, stamina: 3, wits: 3, brawl: 3, melee: 3, dodge: 3,
               athletics: 3, weapon: sword}
  odds:
    five dice at difficulty 6:
      do: check
      with: {pool: 5, difficulty: 6}
      of: {success: successes > 0, botch: botch, successes: successes}
    five dice with a specialty:
      do: check
      with: {pool: 5, specialty: yes}
      of: {success: successes > 0, botch: botch, successes: successes}
    five dice with Willpower:
      do: check
      with: {pool: 5, spend_willpower: yes}
      of: {success: successes > 0, botch: botch, successes: successes}
    a sword blow:
      do: strike
      with: {actor: Attacker, target: Defender}
      of: {hit: hit, damage: damage}
    a sword blow against a dodge:
      do: strike
      with: {actor: Attacker, target: Defender, defence: dodge}
      of: {hit: hit, damage: damage}
    a punch:
      do: punch
      with: {actor: Attacker, target: Defender}
      of: {hit: hit, damage: damage}
    a pistol shot at a vampire in a Kevlar vest:
      do: shoot
      with: {actor: Attacker, target: Defender, Attacker.weapon: heavy_pistol, Defender.nature: vampire,
             Defender.armour: kevlar_vest}
      of: {hit: hit, damage: damage}
    a sword blow by someone four levels down:
      do: strike
      with: {actor: Attacker, target: Defender, Attacker.bashing: 4}
      of: {hit: hit, damage: damage}

  # Words that say less, or more, than the code beside them.
  rests_on:
    check: [check.roll]
    stray_fire: [stray_fire.to hit]
    feat: [feat.pool]
    attack.stake: [attack.stake]
    attack: [attack.to hit, attack.choose defence, attack.damage, attack.soak]
    weapons: [weapons.clip, weapons.reload, weapons.throwable]
    rulings.the held: [held]
    rulings.position: [attack.facing, attack.range and cover]
    rulings.hardest attack: [check.difficulty]
    rulings.willpower in a fight: [attack.declare willpower, defend.spend_willpower]
    rulings.specialties in a fight: [attack.specialty]
