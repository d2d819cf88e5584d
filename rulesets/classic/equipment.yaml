houserule: 1
about: Weapons and armour.
extends: ./health.yaml

tables:
  weapons:
    ruling: The clips, the time to reload, and which weapons can be thrown.
    columns:
      form: {choices: [melee, gun, crossbow, bow, unarmed]}
      damage: {about: "Added to Strength in melee, and by itself for a shot.", default: 0}
      kind: {choices: [lethal, bashing, aggravated]}
      difficulty: {about: Added to the difficulty to hit., default: 0}
      throwable: no
      wooden: {about: It can stake a vampire., default: no}
      rate: {about: Shots in a turn., default: 1}
      clip: {about: The rounds that it holds; 0 if they are not counted., range: 0..}
      fired: {about: The rounds fired since it was loaded., range: 0..}
      reload: {about: The actions that it takes to load., default: 1}
      reloading: {about: The actions spent on that so far., default: 0}
      bursts: no
      automatic: {about: Can fire on full auto and strafe., default: no}
    none: {form: unarmed, kind: bashing}
    sap: {damage: 1, kind: bashing}
    club: {damage: 2, kind: bashing}
    knife: {damage: 1, throwable: yes}
    stake: {damage: 1, throwable: yes, wooden: yes}
    sword: {damage: 2}
    axe: {damage: 3, throwable: yes}
    light_revolver: {form: gun, damage: 4, rate: 3, clip: 6}
    heavy_revolver: {form: gun, damage: 6, rate: 2, clip: 6}
    light_pistol: {form: gun, damage: 4, rate: 4, clip: 17}
    heavy_pistol: {form: gun, damage: 5, rate: 3, clip: 7}
    rifle: {form: gun, damage: 8, rate: 1, clip: 5}
    submachine_gun: {form: gun, damage: 4, rate: 3, clip: 30, bursts: yes, automatic: yes}
    assault_rifle: {form: gun, damage: 7, rate: 3, clip: 30, bursts: yes, automatic: yes}
    shotgun: {form: gun, damage: 8, rate: 1, clip: 5}
    crossbow: {form: crossbow, damage: 5, rate: 1, clip: 1, reload: 5, wooden: yes}

  armours:
    columns:
      rating: {about: Soak dice., range: 0..}
      penalty: {about: Dice off every Dexterity pool., range: 0..}
    none: {rating: 0, penalty: 0}
    thick_clothing: {rating: 1, penalty: 0}
    armoured_shirt: {rating: 2, penalty: 1}
    kevlar_vest: {rating: 3, penalty: 1}
    flak_jacket: {rating: 4, penalty: 2}
    riot_gear: {rating: 5, penalty: 3}

traits:
  weapon: {from: weapons, default: none}
  off_hand: {about: A second weapon., from: weapons, default: none}
  dropped: {about: A weapon that was thrown or knocked away., from: weapons, default: none, quiet: yes}
  armour: {from: armours, default: none, aliases: [armor]}
  specialties:
    about: The maneuvers and weapons, by name, with which this character has a specialty.
    list_of: {choices: [keys(maneuvers), keys(weapons)]}
  claws:
    ruling: This sheet has no Protean, so a vampire has claws unless it says `no`. Others need a `yes`.
    type: yes/no
    default: none
  fangs: {about: A vampire has them without this., default: no}

formulas:
  has_claws(who): {about: Can make a claw attack., to_modify: yes, is: if who.claws == none then who.undead else who.claws}
  shoots(weapon): weapon.form in ["gun", "crossbow", "bow"]
  clip_of(weapon): weapon.clip
  has_rounds(weapon, rounds): clip_of(weapon) == 0 or clip_of(weapon) - weapon.fired >= rounds
  encumbrance(who, attribute): if attribute == "dexterity" then who.armour.penalty else 0
