houserule: 1
about: Tactics.
extends: vampire

examples:
  - name: A sensible Gangrel with empty hands saves the blood for claws, and grows them first
    cast: {Ana: {strength: 0, potence: 0, brawl: 0}}
    do: scene
    with: {Bo.tactics: sensible}
    seed: 1
    until: scene.round == 2
    expect: {Bo.clawed: yes, Bo.blood: 7}

  - name: So does a reckless one, who would otherwise spend that blood on Dexterity
    cast: {Ana: {strength: 0, potence: 0, brawl: 0}}
    do: scene
    with: {Bo.tactics: reckless}
    seed: 1
    until: scene.round == 2
    expect: {Bo.clawed: yes, Bo.raised.dexterity: 0}
