heading: The sheet
recipes:
  A new weapon:
    words: add custom equipment gear chainsaw melee
    numbers:
      damage: {label: Dice of damage, default: 4, range: 0..10}
      steps: {label: Added to the difficulty, default: 2, range: 0..4}
    adds:
      tables/weapons: |
        chainsaw: {damage: ${damage}, difficulty: ${steps}}
      rulings: |
        new weapon: A chainsaw adds ${damage|die|dice} of lethal damage, at +${steps} difficulty to hit.
    question:
      action: strike
      inputs: {actor: "${actor}", target: "${target}", "${actor}.weapon": "sword,chainsaw"}
      of: damage

  A new armour:
    words: armor add custom equipment gear chain mail
    numbers:
      rating: {label: Soak dice, default: 3, range: 1..8}
      penalty: {label: Dice of Dexterity lost, default: 2, range: 0..4}
    adds:
      tables/armours: |
        chain_mail: {rating: ${rating}, penalty: ${penalty}}
      rulings: |
        new armour: Chain mail adds ${rating|die|dice} to soak, and takes ${penalty|die|dice} from Dexterity pools.
    question:
      action: punch
      inputs: {actor: "${actor}", target: "${target}", defence: dodge, "${target}.armour": "none,chain_mail"}
      of: damage

  Armour piercing:
    words: armor pierce penetration ap ignore weapon knife
    numbers:
      dice: {label: Dice of armour ignored, default: 2, range: 1..5}
    adds:
      pipelines/attack/stages/after armour: |
        armour piercing:
          about: A knife ignores up to ${dice|die|dice} of armour.
          do: armour = max(0, armour - weapon.piercing)
      tables/weapons: |
        columns: {piercing: 0}
        knife: {piercing: ${dice}}
    question:
      action: strike
      inputs:
        actor: ${actor}
        target: ${target}
        ${actor}.strength: 5
        ${actor}.weapon: knife
        ${target}.armour: kevlar_vest
      of: damage

  A new ability:
    words: add custom skill talent knowledge secondary trait
    adds:
      traits: |
        abilities: {each: [gambling]}
      rulings: |
        new ability: Gambling is an Ability, and is rolled like any other.
    question:
      action: feat
      inputs: {actor: "${actor}", attribute: wits, ability: gambling, "${actor}.gambling": 0..5}
      of: successes

  A new Discipline:
    words: add custom vampire protean claws feral blood aggravated
    numbers:
      dots: {label: Dots needed, default: 2, range: 1..5}
      cost: {label: Blood, default: 1, range: 1..3}
    adds:
      spends/blood: |
        grow_claws:
          about: With Protean ${dots}, ${cost|point|points} of blood will grow claws for the scene. Nobody can claw without them.
          cost: ${cost}
          when: actor.protean >= ${dots} and not actor.claws
          do: actor.claws = yes
      traits: |
        disciplines: {each: [protean]}
        claws: {default: no, lasts: scene}
    not_over: {vampire: It has Protean and its claws already.}
    question:
      action: use_blood
      inputs:
        actor: ${actor}
        blood: grow_claws
        ${actor}.nature: vampire
        ${actor}.blood: 5
        ${actor}.protean: 0..5
      of: ${actor}.claws
