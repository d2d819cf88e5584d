houserule: 1
about: Merits and Flaws.
extends: [classic, ./powers.yaml]

traits:
  merits:
    each: [acute_sense, ambidextrous, bruiser, calm_heart, daredevil, efficient_digestion, huge_size, iron_will]
    default: no
  flaws:
    each: [bad_sight, dulled_bite, lame, light_sensitive, one_eye, permanent_wound, short_fuse, slow_healing]
    default: no

  acute_sense:
    ruling: It counts on every roll of Perception + Alertness.
    modifies: {feat_difficulty: {add: -2, when: attribute == "perception" and ability == "alertness"}}
  ambidextrous:
    about: The off hand is no harder to use.
    modifies: {attack_difficulty: {add: -1, when: move.hand == "off_hand"}}
  bruiser:
    ruling: Intimidation is 1 easier.
    modifies: {feat_difficulty: {add: -1, when: ability == "intimidation"}}
  calm_heart:
    ruling: Two more dice resist frenzy.
    modifies: {frenzy_pool: 2}
  daredevil:
    ruling: Three more dice on a physical feat at difficulty 8 or more.
    modifies: {feat_pool: {add: 3, when: attribute in traits.physical and difficulty >= 8}}
  efficient_digestion:
    about: Every two points that are drunk count as three.
    modifies: {nourishment: round_down(points / 2)}
  huge_size:
    about: One more health level, with no penalty.
    modifies: {track: {set: "join(0, unmodified(self.track))"}}
  iron_will:
    ruling: A point of Willpower shakes off Dominate.
    modifies: {can_defy: {set: yes, when: move.discipline == "dominate"}}

  bad_sight:
    ruling: Perception, shots and throws are 2 harder.
    modifies:
      feat_difficulty: {add: 2, when: attribute == "perception"}
      attack_difficulty: {add: 2, when: move.ranged}
  dulled_bite:
    ruling: A bite has two dice less of damage.
    modifies: {damage_pool: {add: -2, when: move == "bite"}}
  lame:
    ruling: Feats of Athletics, kicks and tackles are 2 harder.
    modifies:
      feat_difficulty: {add: 2, when: ability == "athletics"}
      attack_difficulty: {add: 2, when: 'move in ["kick", "tackle"]'}
  light_sensitive:
    ruling: Sunlight deals twice the levels.
    modifies: {sunburn: levels}
  one_eye:
    about: Perception is 2 harder, and shots and throws 1 harder.
    modifies:
      feat_difficulty: {add: 2, when: attribute == "perception"}
      attack_difficulty: {add: 1, when: move.ranged}
  permanent_wound:
    ruling: The vampire wakes with four levels marked.
    modifies: {wounds_on_waking: {at_least: 4}}
  short_fuse:
    ruling: Resisting frenzy is 2 harder.
    modifies: {frenzy_difficulty: 2}
  slow_healing:
    ruling: Healing takes twice the blood.
    modifies: {healing_cost: points, blood_to_convalesce: 5}

requires:
  no more levels are marked than the track has: self.marked <= count(self.track) + (if self.huge_size then 1 else 0)
