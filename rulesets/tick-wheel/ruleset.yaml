houserule: 1
name: Tick wheel
about: Changeling combat on a running clock, where a wound is one roll by the victim.
credit: From the blog post "My modified Changeling combat system". This ruleset is unofficial.
extends: [./displays.yaml, ./rolls.yaml, ./tactics.yaml, ./declaring.yaml, ./handout.yaml]

cast:
  Ana: {strength: 4, dexterity: 3, wits: 3, alertness: 2, brawl: 2, melee: 3, dodge: 2, athletics: 2,
        weapon: axe, side: seelie}
  Bo: {dexterity: 3, stamina: 3, wits: 2, alertness: 1, brawl: 1, firearms: 2, dodge: 2, medicine: 1,
       weapon: light_revolver, armour: thick_clothing, side: unseelie}
