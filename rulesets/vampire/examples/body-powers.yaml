houserule: 1
about: Each power that wounds or changes an attack. One die is at the difficulty, and the rest just under it.
extends: vampire

cast:
  Ana: {generation: 8, blood: 10, willpower: 5, willpower_rating: 5, side: a}
  Bo: {generation: 12, blood: 10, willpower: 4, willpower_rating: 7, side: b}
  Cy: {willpower: 3, willpower_rating: 3, side: b}

examples:
  - name: Horrid Reality costs 2 Willpower, and wounds with no soak
    cast: {Ana: {chimerstry: 5, subterfuge: 1}}
    do: horrid_reality
    with: {actor: Ana, target: Bo}
    dice: [[5, 4, 4]]
    expect: {successes: 1, Ana.willpower: 3, Bo.lethal: 1}
  - name: Vanishing takes three successes against Wits + Alertness
    steps:
      - cast: {Ana: {obfuscate: 4, stealth: 1}, Bo: {alertness: 3}}
        do: vanish
        with: {actor: Ana, target: Bo}
        dice: [[5, 5, 4]]
        expect: {Ana.unseen: no}
      - cast: {Ana: {power_used: no}}
        do: vanish
        with: {actor: Ana, target: Bo}
        dice: [[5, 5, 5]]
        expect: {Ana.unseen: yes}
  - name: Unseen Presence helps until the vampire attacks
    steps:
      - {cast: {Ana: {obfuscate: 2, cover: light}}, do: unseen_presence, with: {actor: Ana}, dice: [[6, 5]]}
      - {do: hold, with: {actor: Bo, target: Ana}, dice: [[7, 7]], expect: {hit: no}}
      - {do: hold, with: {actor: Ana, target: Bo}, dice: [[5, 5, 5, 5]], expect: {Ana.unseen: no}}
  - name: Auspex sees through as much Obfuscate
    cast: {Ana: {obfuscate: 2, unseen: yes}, Bo: {auspex: 2}}
    do: hold
    with: {actor: Bo, target: Ana}
    dice: [[6, 5]]
    expect: {hit: yes}
  - name: Shadow Play makes a shot 1 harder
    steps:
      - cast: {Ana: {obtenebration: 1}, Bo: {weapon: rifle}}
        do: shadow_play
        with: {actor: Ana}
        expect: {Ana.blood: 9, Ana.stealth: 1, Ana.intimidation: 1}
      - {do: shoot, with: {actor: Bo, target: Ana}, dice: [[6, 6]], expect: {hit: no}}
  - name: Shroud of Night is at 7, and makes attacks 2 harder
    steps:
      - cast: {Ana: {obtenebration: 2, occult: 1}}
        do: shroud_of_night
        with: {actor: Ana, target: Bo}
        dice: [[7, 6, 6]]
        expect: {time_left(Bo.shrouded): 2}
      - {do: punch, with: {actor: Bo, target: Ana}, dice: [[7, 7]], expect: {hit: no, 'soak_pool(Bo, "lethal", 3)': 1}}
  - name: Arms of the Abyss is Manipulation + Occult at 7
    cast: {Ana: {obtenebration: 3, occult: 1}}
    do: arms_of_the_abyss
    with: {actor: Ana, target: Bo}
    dice: [[7, 6, 6]]
    expect: {successes: 1, Ana.blood: 9}
  - name: Black Metamorphosis is Manipulation + Courage at 7
    cast: {Ana: {obtenebration: 4}}
    do: black_metamorphosis
    with: {actor: Ana}
    dice: [[7, 6, 6, 6, 6]]
    expect: {successes: 1, Ana.blood: 8, Ana.intimidation: 3, actions_in_a_turn(Ana): 2}
  - name: Tenebrous Form costs 3 blood, and cannot be hit
    steps:
      - {cast: {Ana: {obtenebration: 5}}, do: tenebrous_form, with: {actor: Ana}, expect: {Ana.blood: 7}}
      - {do: punch, with: {actor: Bo, target: Ana}, dice: [[9, 9]], expect: {hit: no}}
      - {do: punch, with: {actor: Ana, target: Bo}, refused: no body}
      - {do: take_shape, with: {actor: Ana}, expect: {Ana.bodiless: no}}
  - name: Majesty calls for Courage against Charisma + Intimidation
    steps:
      - cast: {Ana: {presence: 5, charisma: 4, intimidation: 4}}
        do: majesty
        with: {actor: Ana}
        expect: {Ana.willpower: 4}
      - {do: hold, with: {actor: Bo, target: Ana}, dice: [[7, 7, 7]], says: [cannot bring themselves]}
      - {do: hold, with: {actor: Bo, target: Ana}, dice: [[8, 7, 7], [6, 2]], expect: {hit: yes}}
  - name: Feral Claws deal Strength + 1 aggravated
    steps:
      - {cast: {Ana: {protean: 2}}, do: claw, with: {actor: Ana, target: Bo}, refused: grown first}
      - {do: claw, with: {actor: Bo, target: Ana}, refused: claws need Protean}
      - {do: feral_claws, with: {actor: Ana}, expect: {Ana.blood: 9}}
      - {do: claw, with: {actor: Ana, target: Bo}, dice: [[6, 2], [6, 6, 6]], expect: {Bo.aggravated: 3}}
  - name: Mist can neither touch nor be touched
    cast: {Ana: {quietus: 2, bodiless: yes}, Bo: {quietus: 2}}
    steps:
      - {do: scorpions_touch, with: {actor: Ana, target: Bo}, refused: have a body}
      - {do: scorpions_touch, with: {actor: Bo, target: Ana}, refused: have a body}
  - name: Mist Form costs a point of blood
    cast: {Ana: {protean: 5}}
    do: mist_form
    with: {actor: Ana}
    expect: {successes: 1, Ana.blood: 9, Ana.bodiless: yes}
  - name: Scorpion's Touch is Willpower at 6, against Stamina + Fortitude
    cast: {Ana: {quietus: 2}, Bo: {fortitude: 1}}
    do: scorpions_touch
    with: {actor: Ana, target: Bo}
    dice: [[6, 2], [6, 6, 5, 5, 5], [6, 5, 5]]
    expect: {successes: 1, Ana.blood: 9, Bo.stamina: 1}
  - name: Dagon's Call is Stamina against Stamina, each at the other's Willpower
    cast: {Ana: {quietus: 3, stamina: 3}}
    do: dagons_call
    with: {actor: Ana, target: Bo}
    dice: [[6, 2], [7, 7, 6], [5, 4]]
    expect: {successes: 1, Ana.willpower: 4, Bo.lethal: 1}
  - name: Baal's Caress makes one hit aggravated
    steps:
      - {cast: {Ana: {quietus: 4, weapon: knife}}, do: baals_caress, with: {actor: Ana}, expect: {Ana.blood: 9}}
      - {do: strike, with: {actor: Ana, target: Bo}, dice: [[6, 2], [6, 2, 2]], expect: {Bo.aggravated: 1}}
      - {do: strike, with: {actor: Ana, target: Bo}, dice: [[6, 2], [6, 2, 2], [2, 2]], expect: {Bo.lethal: 1}}
  - name: Taste of Death is Stamina + Athletics, for two aggravated dice
    cast: {Ana: {quietus: 5, athletics: 1}}
    do: taste_of_death
    with: {actor: Ana, target: Bo}
    dice: [[6, 5, 5], [6, 6]]
    expect: {successes: 1, Ana.blood: 9, Bo.aggravated: 2}
  - name: The Tongue of the Asp deals Strength aggravated
    cast: {Ana: {serpentis: 2}}
    do: tongue_of_the_asp
    with: {actor: Ana, target: Bo}
    dice: [[6, 5], [6, 6]]
    expect: {Bo.aggravated: 2}
  - name: The Skin of the Adder soaks claws with Stamina
    steps:
      - cast: {Ana: {serpentis: 3}, Bo: {claws: yes}}
        do: skin_of_the_adder
        with: {actor: Ana}
        expect: {Ana.blood: 9, Ana.willpower: 4, Ana.appearance: 1}
      - {do: claw, with: {actor: Bo, target: Ana}, dice: [[6, 2], [6, 6, 6], [6, 6]], expect: {Ana.aggravated: 1}}
  - name: The adder's bite has a die more
    cast: {Ana: {scaly: yes}, Bo: {tackled_by: Ana}}
    do: bite
    with: {actor: Ana, target: Bo}
    dice: [[6, 2, 2], [6, 2, 2, 2]]
    expect: {Bo.aggravated: 1}
  - name: Blood Rage is Willpower at 5
    cast: {Ana: {thaumaturgy: 2}}
    do: blood_rage
    with: {actor: Ana, target: Bo}
    dice: [[6, 2], [5, 4, 4, 4, 4], [5, 5, 5]]
    expect: {successes: 1, Ana.blood: 9, Bo.blood: 9, Bo.frenzied: yes}
  - name: Theft of Vitae is Willpower at 7
    cast: {Ana: {thaumaturgy: 4}}
    do: theft_of_vitae
    with: {actor: Ana, target: Bo}
    dice: [[7, 7, 7, 6, 6]]
    expect: {Ana.blood: 12, Bo.blood: 7}
  - name: Cauldron of Blood is Willpower at 8
    cast: {Ana: {thaumaturgy: 5}}
    do: cauldron_of_blood
    with: {actor: Ana, target: Bo}
    dice: [[6, 2], [8, 7, 7, 7, 7]]
    expect: {successes: 1, Bo.blood: 9, Bo.aggravated: 1}
  - name: Cauldron of Blood is lethal to the living, and needs no roll to touch the held
    cast: {Ana: {thaumaturgy: 5}, Cy: {held_by: Ana}}
    do: cauldron_of_blood
    with: {actor: Ana, target: Cy}
    dice: [[8, 7, 7, 7, 7]]
    expect: {successes: 1, Cy.drained: 1, Cy.lethal: 1}
  - name: A Palm of Flame is Willpower at 5, for one level
    cast: {Ana: {lure_of_flames: 2}}
    do: palm_of_flame
    with: {actor: Ana, target: Cy}
    dice: [[5, 4, 4, 4, 4]]
    expect: {successes: 1, Ana.blood: 9, Cy.aggravated: 1}
  - name: A Campfire is Willpower at 6, for two levels and Rötschreck
    cast: {Ana: {lure_of_flames: 3}}
    do: campfire
    with: {actor: Ana, target: Bo}
    dice: [[6, 5, 5, 5, 5], [6, 6, 6]]
    expect: {successes: 1, Bo.aggravated: 2, Bo.standing: no}
  - name: An Inferno is Willpower at 8, for three levels
    cast: {Ana: {lure_of_flames: 5}}
    do: inferno
    with: {actor: Ana, target: Cy}
    dice: [[8, 7, 7, 7, 7]]
    expect: {successes: 1, Cy.aggravated: 3}
  - name: Bonecraft is Strength + Medicine at 7
    cast: {Ana: {vicissitude: 3, medicine: 1}}
    do: bonecraft
    with: {actor: Ana, target: Cy}
    dice: [[6, 2], [7, 6, 6]]
    expect: {successes: 1, Ana.blood: 9, Cy.lethal: 1}
  - name: Horrid Form adds 3 to each physical attribute, and a die to brawling
    steps:
      - cast: {Ana: {vicissitude: 4}}
        do: horrid_form
        with: {actor: Ana}
        expect: {Ana.blood: 8, Ana.stamina: 5, Ana.charisma: 0}
      - do: punch
        with: {actor: Ana, target: Cy}
        dice: [[6, 2, 2, 2, 2], [6, 2, 2, 2, 2, 2], [2, 2]]
        expect: {Cy.bashing: 1}
  - name: Bloodform cannot be hit
    cast: {Ana: {vicissitude: 5}}
    do: bloodform
    with: {actor: Ana}
    expect: {successes: 1, Ana.bodiless: yes}
