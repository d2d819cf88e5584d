houserule: 1
about: The players' page.
extends: ./scene.yaml

handout:
  quick_reference:
    The dice:
      Ones:
        about: Each 1 cancels a success.
        rests_on: [check.ones, check.cancel, check.total]
      Botch:
        about: In a contest it is only no successes.
        rests_on: [contest_roll.roll]
    A round:
      The arena:
        about: The aggressor names an ability, and the defender an attribute. The Storyteller may veto either.
        rests_on: [set_arena]
      The roll:
        about: Everyone rolls both, plus bonus dice and Celerity, less penalties, at their own difficulty. That starts at 6.
        rests_on: [contest_roll.pool, contest_roll.roll, traits.difficulty]
      Sides:
        about: A side has the best roll among its members. Successes never add up.
        rests_on: [best_roll]
      The margin:
        about: The winner spends each success by which they won.
        rests_on: [exchange.compare, exchange.spend]
      The end:
        about: Whoever ends a round with no dice is out. After any round, a side may concede.
        rests_on: [exchange.out of dice, concede]
    What a success buys:
      Penalty: {about: One die off the loser's pool., rests_on: [spend.penalty, inflict.penalty]}
      Difficulty: {about: "1 more on the loser's difficulty, up to 10.", rests_on: [spend.difficulty]}
      Recovery: {about: Your own difficulty back at 6., rests_on: [spend.recover]}
      Swap: {about: "Another attribute or ability for both sides, once a round.", rests_on: [spend.swap]}
      An item: {about: "Its effect, once a round.", rests_on: [spend.item]}
      A Discipline: {about: "The effect of one, such as Dominate or Auspex.", rests_on: [spend.discipline]}
    Disciplines that cost nothing:
      Potence and Presence:
        about: A success for each dot, Potence with Strength and Presence with a social attribute.
        rests_on: [contest_roll.potence, contest_roll.presence]
      Fortitude:
        about: Cancels a penalty for each dot, in each round of a fight.
        rests_on: [exchange.fortitude, inflict.fortitude]

  cast:
    about: Both sides have 3 dots in all that counts.
    Attacker: {dexterity: 3, melee: 3}
    Defender: {dexterity: 3, melee: 3}
  odds:
    a round of six dice against six:
      do: exchange
      with: {actor: Attacker, target: Defender, attribute: dexterity, ability: melee}
      of: {win: winner == Attacker, draw: margin == 0, margin: margin}
  rests_on:
    about: [exchange.compare]
  still_true: [old_results, side, yielded, pool_for, resisted, extended, teamwork]
