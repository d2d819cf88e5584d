houserule: 1
about: How a whole post is said in one line, or on one form. Its attack is then played to the end at once.
extends: classic/declaring

declaring:
  begins: post
  questions:
    foe:
      choices: if count(facing_now(self)) > 0 then facing_now(self) else foes(self)
      default: usual_foe(self)
    defence:
      about: Splits the pool, and keeps a share for this defence.
      kind: rare
      adds: {move: guard}
    turn:
      kind: rare
      opens: yes
      counts: move
      if_several: split
      choices: turn_choices(self, self)
    hold_back: {kind: rare}
    roll_to_hit: {kind: rare}
    state_reduction: {kind: rare, left_to_tactics: yes}
    resolve: {kind: rare, left_to_tactics: yes}
    show_damage: {kind: rare, left_to_tactics: yes}
    opponent: {left_to_tactics: yes}
    stagger: {left_to_tactics: yes}
    effect: {left_to_tactics: yes}
