houserule: 1
about: Frenzy, Rötschreck, feeding, healing and torpor.
extends: vampire

cast:
  Ana: {generation: 8, blood: 10, willpower: 5, willpower_rating: 5, side: a}
  Bo: {generation: 12, blood: 10, willpower: 4, willpower_rating: 7, side: b}
  Cy: {willpower: 3, willpower_rating: 3, side: b}

examples:
  - name: Five successes hold off frenzy
    do: resist_frenzy
    with: {actor: Ana, provocation: humiliation}
    dice: [[9, 8, 7], [8, 8, 2], [8, 7, 7]]
    expect: {Ana.frenzied: no}
  - name: A roll with no success brings frenzy, which ignores wounds
    cast: {Ana: {lethal: 4}}
    do: resist_frenzy
    with: {actor: Ana}
    dice: [[9, 6, 5], [5, 5, 2]]
    expect: {Ana.frenzied: yes, Ana.wound_penalty: 0}
  - name: Willpower buys a success against the Beast
    do: resist_frenzy
    with: {actor: Ana, spend_willpower: yes}
    dice: [[9, 8, 7], [5, 5, 2]]
    expect: {Ana.frenzied: no, Ana.willpower: 3}
  - name: A Brujah resists at 2 more, and with no more dice than blood
    cast: {Ana: {clan: brujah, blood: 2}}
    do: resist_frenzy
    with: {actor: Ana}
    dice: [[7, 7]]
    expect: {Ana.frenzied: yes}
  - name: Instinct does not resist
    cast: {Ana: {instinct: 3}}
    do: resist_frenzy
    with: {actor: Ana}
    expect: {Ana.frenzied: yes}
  - name: Frenzy is proof against more of it, and against Rötschreck
    steps:
      - {cast: {Ana: {frenzied: yes}}, do: resist_frenzy, with: {actor: Ana}}
      - {do: resist_rotschreck, with: {actor: Ana}, expect: {Ana.standing: yes}}
  - name: The fourth level of wounds provokes, once
    steps:
      - {do: injure, with: {victim: Ana, levels: 3}}
      - {do: injure, with: {victim: Ana, levels: 1}, dice: [[4, 4, 4], [4, 4, 3]]}
      - {do: injure, with: {victim: Ana, levels: 1}, expect: {Ana.frenzied: no}}
  - name: Being burned calls for Courage at 7
    do: hazard
    with: {target: Ana, levels: 1}
    dice: [[6, 6, 6]]
    expect: {Ana.aggravated: 1, Ana.standing: no}
    says: [flees in Rötschreck]
  - name: Sunlight burns a Follower of Set for two more levels
    cast: {Ana: {clan: followers_of_set}}
    do: hazard
    with: {target: Ana, levels: 1, source: sunlight}
    dice: [[8, 8, 8], [8, 8, 7]]
    expect: {Ana.aggravated: 3, Ana.standing: yes}
  - name: Feeding takes three points from someone held
    cast: {Cy: {held_by: Ana}}
    do: feed
    with: {actor: Ana, target: Cy}
    expect: {Ana.blood: 13, Cy.drained: 3, Cy.lethal: 1}
  - name: Nobody feeds on a foe who is free
    do: feed
    with: {actor: Ana, target: Cy}
    refused: held or down
  - name: Two points do a mortal no harm, and the pool holds no more than its size
    do: drink
    with: {actor: Bo, target: Cy, points: 2}
    expect: {Bo.blood: 11, Cy.lethal: 0}
  - name: Ten points kill a mortal
    do: drink
    with: {actor: Ana, target: Cy, points: 10}
    expect: {Cy.fate: dead}
  - name: The taste of blood provokes the hungry
    cast: {Ana: {blood: 3}}
    do: drink
    with: {actor: Ana, target: Bo}
    dice: [[5, 5, 5]]
    expect: {Ana.frenzied: yes, Ana.blood: 6, Bo.blood: 7}
  - name: An Incapacitated vampire heals, within the blood per turn
    steps:
      - cast: {Bo: {lethal: 1, bashing: 6}}
        do: mend
        with: {actor: Bo}
        expect: {Bo.lethal: 0, Bo.blood: 9, Bo.standing: yes}
      - {do: mend, with: {actor: Bo}, refused: not enough blood}
      - {do: next_turn}
      - {do: mend, with: {actor: Bo}, expect: {Bo.bashing: 5}}
      - {do: sleep, with: {actor: Bo}}
      - {do: mend, with: {actor: Bo}, expect: {Bo.bashing: 4, Bo.blood: 6}}
  - name: Blood that healed counts against what else the turn can buy
    cast: {Ana: {lethal: 2}}
    steps:
      - {do: mend, with: {actor: Ana}}
      - {do: mend, with: {actor: Ana}}
      # The 8th Generation spends three points in a turn, so nothing is asked after the third.
      - {do: use_blood, with: {actor: Ana}, answers: [blood: strength], expect: {Ana.blood: 7, Ana.blood_spent: 3}}
      - {do: use_blood, with: {actor: Ana, blood: strength}, expect: {Ana.blood: 7}}
  - name: No turn is passed by hand once actions are declared
    cast: {Ana: {declared: yes, blood_spent: 1}}
    do: next_turn
    says: by themselves
    expect: {Ana.declared: yes, Ana.blood_spent: 1}
  - name: A day and five points heal an aggravated level
    cast: {Ana: {aggravated: 2}}
    do: sleep
    with: {actor: Ana}
    expect: {Ana.aggravated: 1, Ana.blood: 4}
  - name: The blood can be kept instead
    cast: {Ana: {aggravated: 2}}
    do: sleep
    with: {actor: Ana, heal_aggravated: no}
    expect: {Ana.aggravated: 2, Ana.blood: 9}
  - name: Torpor lasts by Humanity
    cast: {Ana: {humanity: 5}}
    do: injure
    with: {victim: Ana, levels: 8, kind: lethal}
    expect: {Ana.fate: torpor}
    says: [for a year]
  - name: Incapacitated with no blood is torpor
    steps:
      - {cast: {Ana: {blood: 0}}, do: injure, with: {victim: Ana, levels: 7}, expect: {Ana.fate: torpor}}
      - {do: injure, with: {victim: Bo, levels: 7}, expect: {Bo.fate: alive}}
  - name: A vampire rises from torpor Crippled
    steps:
      - cast: {Ana: {fate: torpor, lethal: 7, humanity: 2}}
        do: rise
        with: {actor: Ana}
        dice: [[7, 7]]
        expect: {Ana.fate: torpor, Ana.blood: 9}
      - {do: rise, with: {actor: Ana}, dice: [[8, 2]], expect: {Ana.fate: alive, Ana.wound_penalty: 5, Ana.blood: 8}}
  - name: A torpor without wounds leaves none
    cast: {Ana: {fate: torpor, humanity: 1}}
    do: rise
    with: {actor: Ana}
    dice: [[8]]
    expect: {Ana.fate: alive, Ana.marked: 0}
  - name: Sunlight burns a Lasombra for one more level
    cast: {Ana: {clan: lasombra}}
    expect: {'sunburn(Ana, 1)': 2}
  - name: With no Willpower left there is none to spend
    cast: {Ana: {willpower: 0}}
    do: resist_rotschreck
    with: {actor: Ana, spend_willpower: yes}
    dice: [[4, 4, 4]]
    expect: {Ana.standing: no}
  - name: A mortal has no Beast, and no use for blood
    steps:
      - {do: resist_frenzy, with: {actor: Cy}, refused: only a vampire}
      - {do: resist_rotschreck, with: {actor: Cy}, refused: only a vampire}
      - {do: drink, with: {actor: Cy, target: Bo}, refused: only a vampire}
      - {do: feed, with: {actor: Cy, target: Bo}, refused: only a vampire}
      - {do: sleep, with: {actor: Cy}, refused: only a vampire}
      - {do: mend, with: {actor: Cy}, refused: cannot spend blood}
  - name: What a vampire cannot do, awake or in torpor
    steps:
      - {do: drink, with: {actor: Ana, target: Ana}, refused: themselves}
      - {do: mend, with: {actor: Ana}, refused: nothing to heal}
      - {do: rise, with: {actor: Ana}, refused: not in torpor}
      - {cast: {Ana: {fate: torpor, blood: 0}}, do: rise, with: {actor: Ana}, refused: given blood}
      - {do: drink, with: {actor: Ana, target: Bo}, refused: in torpor}
      - {do: sleep, with: {actor: Ana}, refused: in torpor}
  - name: Three levels from a stake at the heart paralyse
    cast: {Ana: {weapon: stake}}
    do: strike
    with: {actor: Ana, target: Bo, aim: precise}
    dice: [[9, 8], [9, 8, 7, 2, 2], [2, 2]]
    expect: {Bo.staked: yes, Bo.standing: no}
