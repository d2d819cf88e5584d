houserule: 1
about: The players' page.
extends: ./wheel.yaml

handout:
  quick_reference:
    replace The turn:
      First tick:
        - options: {first_tick: alertness}
          about: 10, less your successes on Wits + Alertness at difficulty 4.
          rests_on: [join_the_wheel.roll]
        - options: {first_tick: revised}
          about: 20, less Dexterity + Wits + a die.
          rests_on: [join_the_wheel.roll]
      The wheel:
        about: There are no rounds. Whoever has the lowest tick acts, and adds the speed of the action to it.
        rests_on: [tick.act, the_wheel, attack.take the time, deed.take the time]
      Speeds:
        about: A shot takes 2 ticks, a punch or a knife 3, a kick or a sword 4, and an axe, a tackle or a reload 5.
        rests_on: [attack.speed, weapons.speed, strike, shoot, punch, kick, tackle, reload]
      Extra action:
        about: With an attack, take a guard, a second attack, half a move, 2 more dice to hit, or 4 more damage rating.
        rests_on: [attack.extra action, attack.guard, attack.second attack, attack.half a move, attack.extra accuracy,
                   attack.extra damage]
      Guard:
        about: It is one defence, until your next tick. As your basic action it is two, or one with 2 more dice.
        rests_on: [guard, defend.use an action, turn.defences lapse]
    An attack:
      Damage:
        about: It is not rolled. Its rating is Strength + the weapon, or a gun's own.
        rests_on: [attack.base damage, attack.modified damage]
      Soak:
        about: It is not rolled. It is Stamina, Fortitude and armour.
        rests_on: [attack.soak, attack.armour]
      Target number:
        about: The successes left, plus half the rating rounded up, less soak.
        rests_on: [attack.force, attack.soak]
    replace Wounds:
      Withstanding:
        about: The victim rolls three dice against the target number. 1s cancel nothing.
        rests_on: [attack.wound, withstand.roll]
      Outcome:
        about: With 3 successes, no harm. Otherwise one level, and with 1 a disabled body part, or with none unconsciousness.
        rests_on: [withstand.outcome, withstand.wound, withstand.disable, withstand.knock out]
      Health:
        about: Levels 2 and 3 cost a die, 4 and 5 cost two, and 6 costs five. At 7, check Stamina to stay conscious.
        rests_on: [health_tracks.standard, wound_penalty, incapacitated, bodily_pool, turn.stay conscious]
      Dying:
        - options: {tough_last_longer: no}
          about: The unconscious die after 25 ticks, less 5 for each dot of Stamina, unless treated.
          rests_on: [knock_out.the count, fade.die]
        - options: {tough_last_longer: yes}
          about: The unconscious die after 5 ticks for each dot of Stamina, unless treated.
          rests_on: [knock_out.the count, fade.die]
      First aid:
        about: One success on Intelligence + Medicine treats someone.
        rests_on: [first_aid]
  rests_on:
    about: [tick.act, attack.wound, withstand.roll]
    attack: [attack.to hit, attack.choose defence, attack.wound]
  still_true: [To hit, Defence, old_results, yielded, prone, can_defend, in_reach, weapons.reload, weapons.reloading,
               resisted, extended, teamwork, injure, hazard, defend, attack.close in, deed, deed.attribute, tackle,
               off_hand_strike, full_auto, strafe, stray_fire, break_free, approach, retreat, spends.blood,
               rulings.position]
