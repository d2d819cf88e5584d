houserule: 1
about: What a vampire's sheet changes in a turn that is said in one line.
extends: classic/declaring

declaring:
  questions:
    resist:
      about: Whether you spend Willpower on each roll against the Beast.
      stands_for: spend_willpower
      within: hold_the_beast
      kind: standing
      called: willpower vs Beast
      choices: if self.undead and self.willpower > 0 then [no, yes] else [no]
    specialty_fits: {kind: rare, called: specialty, each_time: yes}
