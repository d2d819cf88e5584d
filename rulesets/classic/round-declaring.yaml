houserule: 1
about: How a line splits the pool of a round, in which the number of actions is asked first.
extends: [./declarations.yaml, ./declaring.yaml]

declaring:
  questions:
    actions:
      about: Splits the pool among so many actions. Naming several actions does that too.
      opens: yes
      words: {split: 2}
      choices: 1..options.most_actions
