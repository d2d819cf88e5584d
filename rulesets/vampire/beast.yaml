houserule: 1
about: Frenzy and Rötschreck.
extends: [classic, ./rolls.yaml]

options:
  wounds_provoke:
    about: A vampire resists frenzy on reaching four marked levels, as when their life is threatened.
    ruling: When a wound calls for the roll.
    default: yes

tables:
  provocations:
    about: The difficulty of resisting frenzy.
    smell_of_blood: 3
    sight_of_blood: 4
    harassment: 4
    mortal_danger: 4
    taunts: 4
    violence: 6
    taste_of_blood: 6
    loved_one_in_danger: 7
    humiliation: 8
  terrors:
    about: The difficulty of resisting Rötschreck.
    small_flame: 3
    torch: 5
    bonfire: 6
    dim_sunlight: 7
    burned: 7
    direct_sunlight: 8
    burning_building: 9

traits:
  frenzied:
    about: Ignores wounds and Rötschreck, is harder to Dominate, and can use no power on anyone else.
    ruling: It lasts the scene, and the player still chooses the foe and the attack.
    default: no
    lasts: scene
    seen_by: everyone
    modifies: {wound_penalty: {set: 0}}
  clan:
    modifies:
      frenzy_difficulty: {add: 2, when: self.clan == "brujah"}
      sunburn:
        - {add: 2, when: self.clan == "followers_of_set"}
        - {add: 1, when: self.clan == "lasombra"}

formulas:
  is_hungry(who): who.blood < 7 - who.self_control
  frenzy_pool(who):
    about: The dice that resist frenzy.
    ruling: They are no more than the blood that is left.
    to_modify: yes
    is: min(who.self_control, who.blood)
  frenzy_difficulty(who, difficulty):
    about: The difficulty of resisting frenzy.
    ruling: It is 2 higher for a Brujah.
    to_modify: yes
    is: difficulty
  sunburn(who, levels):
    about: The levels that sunlight deals.
    ruling: They are 2 more for a Follower of Set, and 1 more for a Lasombra.
    to_modify: yes
    is: levels

pipelines:
  hold_the_beast:
    about: Gathers five successes. A roll with none lets the Beast out.
    ruling: The rolls are all made at once, and not one to a turn.
    takes:
      actor: {type: character}
      pool: {type: number}
      difficulty: {range: 2..10}
    gives: {held: no}
    stages:
      gather: |
        successes = 0
        while successes < 5:
          spend_willpower = no
          if actor.willpower > 0 then ask actor for spend_willpower from [no, yes] saying "Spend Willpower against the Beast?"
          if spend_willpower then actor.willpower -= 1
          rolled = check(pool, difficulty, no, spend_willpower).successes by actor
          if rolled == 0 then stop
          successes += rolled
      hold: held = yes

  resist_frenzy:
    about: A vampire is provoked, and rolls Self-Control. One who has Instinct does not resist.
    takes:
      actor: {type: character}
      provocation: {from: provocations, default: violence}
    when:
      only a vampire frenzies: actor.undead
    stages:
      past it:
        quiet: yes
        do: if actor.frenzied or not actor.standing then stop
      difficulty: difficulty = max(2, min(10, frenzy_difficulty(actor, provocation)))
      resist: |
        held = actor.instinct == 0 and hold_the_beast(actor, frenzy_pool(actor), difficulty).held
        if not held:
          actor.frenzied = yes
          say "{actor} flies into a frenzy."

  resist_rotschreck:
    about: A vampire meets fire or sunlight, and rolls Courage.
    ruling: One who fails flees, and is out of the fight.
    takes:
      actor: {type: character}
      terror: {from: terrors, default: torch}
    when:
      only a vampire feels Rötschreck: actor.undead
    stages:
      past it:
        quiet: yes
        do: if actor.frenzied or not actor.standing then stop
      resist: |
        held = hold_the_beast(actor, actor.courage, terror).held
        if not held:
          actor.yielded = yes
          say "{actor} flees in Rötschreck."

  injure:
    stages:
      after death:
        provoke: |
          let provoked = options.wounds_provoke and victim.undead and victim.marked >= 4
          if provoked and count(victim.track) - room < 4 then resist_frenzy(victim, provocations.mortal_danger)

scene:
  actions:
    resist_frenzy: {by: storyteller}
    resist_rotschreck: {by: storyteller}

forecasts:
  pipelines:
    hold_the_beast: {held: held}
