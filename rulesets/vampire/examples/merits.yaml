houserule: 1
about: Merits and Flaws.
extends: vampire

cast:
  Ana: {generation: 8, blood: 10, willpower: 5, willpower_rating: 5, side: a}
  Bo: {generation: 12, blood: 10, willpower: 4, willpower_rating: 7, side: b}
  Cy: {willpower: 3, willpower_rating: 3, side: b}

examples:
  - name: Acute Sense is 2 easier
    cast: {Ana: {acute_sense: yes}}
    do: feat
    with: {actor: Ana, attribute: perception, ability: alertness}
    dice: [[4, 3]]
    expect: {successes: 1}
  - name: Ambidextrous has no penalty for the off hand
    cast: {Ana: {ambidextrous: yes, off_hand: knife}}
    do: off_hand_strike
    with: {actor: Ana, target: Bo}
    dice: [[6, 5], [2, 2, 2]]
    expect: {hit: yes}
  - name: A Bruiser's Dread Gaze is 1 easier
    cast: {Ana: {bruiser: yes, presence: 2}}
    do: dread_gaze
    with: {actor: Ana, target: Bo}
    dice: [[4, 3]]
    expect: {successes: 1}
  - name: A Calm Heart has two more dice
    cast: {Ana: {calm_heart: yes}}
    do: resist_frenzy
    with: {actor: Ana}
    dice: [[6, 6, 6, 6, 6]]
    expect: {Ana.frenzied: no}
  - name: A Daredevil has three more dice at 8
    cast: {Ana: {daredevil: yes}}
    do: feat
    with: {actor: Ana, attribute: dexterity, ability: athletics, difficulty: 8}
    dice: [[8, 7, 7, 7, 7]]
    expect: {successes: 1}
  - name: Efficient Digestion makes four of three
    cast: {Ana: {efficient_digestion: yes}}
    do: drink
    with: {actor: Ana, target: Bo}
    expect: {Ana.blood: 14, Bo.blood: 7}
  - name: Huge Size is one more level
    steps:
      - {cast: {Cy: {huge_size: yes}}, do: injure, with: {victim: Cy, levels: 2}, expect: {Cy.wound_penalty: 0}}
      - {do: injure, with: {victim: Cy, levels: 5}, expect: {Cy.standing: yes}}
      - {do: injure, with: {victim: Cy, levels: 1}, expect: {Cy.standing: no, Cy.bashing: 8}}
  - name: Iron Will shakes off Dominate for a point
    steps:
      - cast: {Ana: {dominate: 1}, Bo: {iron_will: yes}}
        do: command
        with: {actor: Ana, target: Bo}
        dice: [[9, 9]]
        expect: {Bo.transfixed: no, Bo.willpower: 3}
      - cast: {Ana: {power_used: no}}
        do: command
        with: {actor: Ana, target: Bo, defy: no}
        dice: [[9, 9]]
        expect: {Bo.transfixed: yes}
  - name: Bad Sight is 2 harder
    cast: {Ana: {bad_sight: yes}}
    do: feat
    with: {actor: Ana, attribute: perception, ability: alertness}
    dice: [[8, 7]]
    expect: {successes: 1}
  - name: A Dulled Bite has two dice less
    cast: {Ana: {dulled_bite: yes}, Bo: {prone: no, tackled_by: Ana}}
    do: bite
    with: {actor: Ana, target: Bo}
    dice: [[6, 2, 2], [6]]
    expect: {Bo.aggravated: 1}
  - name: Lame makes Athletics 2 harder
    cast: {Ana: {lame: yes}}
    do: feat
    with: {actor: Ana, attribute: dexterity, ability: athletics}
    dice: [[8, 7]]
    expect: {successes: 1}
  - name: Light-Sensitive doubles sunlight
    cast: {Ana: {light_sensitive: yes}}
    expect: {'sunburn(Ana, 2)': 4}
  - name: One Eye makes a shot 1 harder
    cast: {Ana: {one_eye: yes, weapon: rifle}}
    do: shoot
    with: {actor: Ana, target: Bo}
    dice: [[6, 6]]
    expect: {hit: no}
  - name: One Eye makes Perception 2 harder
    cast: {Ana: {one_eye: yes}}
    do: feat
    with: {actor: Ana, attribute: perception, ability: alertness}
    dice: [[8, 7]]
    expect: {successes: 1}
  - name: Bad Sight makes a shot 2 harder
    cast: {Ana: {bad_sight: yes, weapon: rifle}}
    do: shoot
    with: {actor: Ana, target: Bo}
    dice: [[7, 7]]
    expect: {hit: no}
  - name: Lame makes a kick 2 harder
    cast: {Ana: {lame: yes}}
    do: kick
    with: {actor: Ana, target: Bo}
    dice: [[8, 8]]
    expect: {hit: no}
  - name: A Permanent Wound is back each night
    cast: {Ana: {permanent_wound: yes, bashing: 1}}
    do: sleep
    with: {actor: Ana}
    expect: {Ana.lethal: 3}
  - name: A Short Fuse resists at 2 more
    cast: {Ana: {short_fuse: yes}}
    do: resist_frenzy
    with: {actor: Ana}
    dice: [[7, 7, 7]]
    expect: {Ana.frenzied: yes}
  - name: Slow Healing takes two points for a level
    cast: {Ana: {slow_healing: yes, lethal: 1}}
    do: mend
    with: {actor: Ana}
    expect: {Ana.lethal: 0, Ana.blood: 8}
  - name: Slow Healing takes ten points for an aggravated level, however the days pass
    cast: {Ana: {slow_healing: yes, aggravated: 2, blood: 10}}
    do: convalesce
    with: {patient: Ana, days: 2}
    expect: {Ana.aggravated: 1, Ana.blood: 0}
  - name: A Merit counts in a typed pool that has its attribute
    cast: {Ana: {acute_sense: yes}}
    steps:
      - {do: roll_any_pool, with: {actor: Ana, rated: [perception, alertness]}, dice: [[4, 3]], expect: {successes: 1}}
      - {do: roll_any_pool, with: {actor: Ana, dice: 1}, dice: [[4]], expect: {successes: 0}}
