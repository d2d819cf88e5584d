houserule: 1
name: Classic World of Darkness
about: The d10 dice pools of the World of Darkness, in its second, Revised and 20th Anniversary editions.
credit: >-
  The World of Darkness is by White Wolf. This ruleset is unofficial. Figures that are marked as rulings are our own,
  and the rest are from public summaries, not from the books.
extends:
  - ./core.yaml    # the sheet, the dice pool and feats
  - ./health.yaml  # the health track, mortals and vampires
  - ./sides.yaml   # foes, and giving up
  - ./combat.yaml  # weapons, armour, attacks and blood
  - ./turns.yaml   # several actions in a turn, aborting, the rate of fire
  - ./planning.yaml  # declaring a shot after a reload, and the like
  - ./rounds.yaml  # initiative, declaring, and the scene
  - ./setbacks.yaml  # being outnumbered, dazed or ambushed
  - ./rolls.yaml   # any pool at any time, and extra dice
  - ./encounter.yaml  # how an encounter is judged
  - ./tactics.yaml   # how fighters choose by themselves
  - ./round-tactics.yaml  # and how they split a turn
  - ./declaring.yaml  # a whole turn in one line
  - ./round-declaring.yaml  # and a split one
  - ./handout.yaml   # the players' page

cast:
  Ana: {strength: 3, dexterity: 4, wits: 3, brawl: 3, melee: 3, firearms: 2, dodge: 2, athletics: 2,
        willpower: 3, willpower_rating: 5, weapon: sword, side: hunters}
  Bo: {strength: 3, dexterity: 3, stamina: 3, brawl: 3, melee: 1, dodge: 1, athletics: 1,
       willpower: 2, willpower_rating: 4, weapon: club, side: gang}
