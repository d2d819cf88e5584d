houserule: 1
about: The players' page.
extends: ./busy-players.yaml

handout:
  quick_reference:
    replace The turn:
      Duels:
        about: There is no initiative. You post, the NPCs who face you answer, and so on.
        rests_on: [duel.exchanges]
      Your post:
        about: Take one whole action, split the smallest pool among several, or roll to prepare the next one.
        rests_on: [post.your turn, post.smallest pool, post.split]
      Preparing:
        about: Each success takes 1 off your next difficulty, up to 3.
        rests_on: [complementary_check.benefit, attack.prepared]
      Guard:
        about: To defend, give it some or all of your pool when you post. It stands until your next turn, and nobody aborts.
        rests_on: [post.state the defence, defend.choose, defend.dice allotted]
    An attack:
      Defence:
        about: It is never rolled. Its dice come off the attack, less one for each earlier attack on the defender this turn.
        rests_on: [attack.defend, attack.wear down, attack.less defence, defend.earlier attacks]
      Damage:
        about: The Storyteller rolls what soak leaves, at difficulty 6. If it leaves nothing, one bashing die is rolled.
        rests_on: [attack.one die anyway, attack.damage]
      Soak:
        about: It is never rolled. It comes off any automatic successes, and then off the damage dice.
        rests_on: [attack.less soak, attack.soak]
      Last die:
        about: If the defence takes all your dice, roll one at difficulty 10, or hold back and risk no botch.
        rests_on: [attack.last die, attack.hold back]
      Called shots:
        about: What aiming adds to the difficulty, it adds to the damage as automatic successes.
        rests_on: [attack.aimed damage, aims.difficulty]
    Wounds:
      Soak dice:
        about: Stamina and Fortitude as usual, and whatever the armour gives against that attack.
        rests_on: [attack.armour, attack.soak dice]
      Heavy blows:
        about: Four damage dice after soak stagger the next action, usually by a die. Eight may leave an effect for the fight.
        rests_on: [attack.heavy blow, attack.stagger, attack.lingering effect]
  rests_on:
    about: [attack.to hit, attack.defend, attack.less defence, attack.damage, attack.soak]
    attack: [attack.to hit, attack.damage]
  still_true: [To hit, Difficulty, Damage dice, Vampires, Health, most_actions, celerity_spent, prone,
               cutting, extra_actions, potence_fed, allotted, declared, shots, can_defend, weapons.damage, hazard, deed,
               deed.attribute, attack.close in, attack.bullets, attack.stake, strafe, stray_fire]
