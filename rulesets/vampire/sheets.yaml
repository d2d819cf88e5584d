houserule: 1
about: How spreadsheets, stat blocks and Foundry's actors say what the sheet holds.
extends: [classic, ./sheet.yaml]

traits:
  about: {about: "Notes, and whatever else a sheet has that the rules have no place for.", type: text, seen_by: owner}

sheets:
  notes: about
  brackets: {traits: specialties, texts: specialty_names}
  written_out: [nature, generation, max_blood, blood_per_turn]
  signs:
    nature: {unless: [clan, generation, generation_dots]}
    blood: {means: 10, traits: [clan, generation, generation_dots]}

  headings:
    player:
      to: about
      aliases: [player name, chronicle, haven, embrace, age, apparent age, date of birth, experience, exp, xp, background,
                history, biography, image, personality, roleplaying hints, secrets, destiny, weakness, derangements, role,
                rank, title, sex, gender, health, health levels, initiative, soak]
    nature: {to: [nature, archetype]}
    creature:
      to: nature
      aliases: [type, splat, species]
      values: {human: mortal, kine: mortal, kindred: vampire, cainite: vampire, revenant: ghoul}
    clan:
      to: [clan, nature]
      aliases: [bloodline]
      values: {assamites: assamite, banu haqim: assamite, setite: followers_of_set, setites: followers_of_set,
               follower of set: followers_of_set, set: followers_of_set, ministry: followers_of_set,
               malkavians: malkavian, gargoyles: gargoyle, human: mortal,
               assamite antitribu: assamite, brujah antitribu: brujah, gangrel antitribu: gangrel,
               lasombra antitribu: lasombra, malkavian antitribu: malkavian, nosferatu antitribu: nosferatu,
               ravnos antitribu: ravnos, salubri antitribu: salubri, toreador antitribu: toreador,
               tremere antitribu: tremere, ventrue antitribu: ventrue}
    demeanor: {aliases: [demeanour]}
    generation: {aliases: [gen]}
    backgrounds generation: generation_dots
    willpower: {out_of: willpower_rating, full: yes, aliases: [wp]}
    permanent willpower: {to: willpower_rating, aliases: [max willpower, max wp]}
    temporary willpower: {to: willpower, aliases: [current willpower, temp willpower, current wp, temp wp]}
    blood: {out_of: max_blood, aliases: [blood points, current blood, bp, vitae]}
    blood pool: {to: [blood, max_blood], out_of: max_blood}
    per turn: {to: blood_per_turn, aliases: [max per turn, blood points per turn, bpt]}
    path: {to: [humanity, path], aliases: [road, morality, path of enlightenment]}
    path rating: humanity
    path of night:
      to: humanity
      named_in: path
      aliases: [path of the beast, path of the bones, path of caine, path of cathari, path of the feral heart,
                path of honorable accord, path of lilith, path of metamorphosis, path of paradox,
                path of power and the inner voice, path of typhon, road of the beast, road of heaven, road of kings,
                road of sin]
    instinct: {aliases: [instincts]}
    talents: {to: abilities, aliases: [skills, knowledges, knowledge]}
    crafts: {aliases: [craft]}
    computer: {aliases: [computers]}
    drive: {aliases: [driving]}
    allies: {aliases: [ally]}
    contacts: {aliases: [contact]}
    retainers: {aliases: [retainer]}
    disciplines: {aliases: [discipline, powers]}
    paths: {aliases: [thaumaturgical paths, thaumaturgy paths, necromantic paths, necromancy paths]}
    lure_of_flames: {aliases: [the lure of flames, lure of the flames]}
    path_of_blood: {aliases: [the path of blood]}
    merits: {aliases: [merit, merits and flaws, merits & flaws, merits/flaws]}
    flaws: {aliases: [flaw]}
    acute_sense: {aliases: [acute senses]}
    specialties: {aliases: [specialty, speciality, specialities]}
    weapon:
      to: [weapon, inventory]
      aliases: [weapons]
      values: {baseball bat: club, bat: club, cane: club, crowbar: club, baton: club, nightstick: club, blackjack: sap,
               dagger: knife, switchblade: knife, combat knife: knife, wooden stake: stake, hatchet: axe, fire axe: axe,
               katana: sword, sabre: sword, saber: sword, rapier: sword, machete: sword,
               broadsword: sword, longsword: sword,
               pistol: light_pistol, handgun: light_pistol, revolver: light_revolver, hunting rifle: rifle,
               smg: submachine_gun, uzi: submachine_gun, sawed-off shotgun: shotgun, unarmed: none, fists: none}
    armour:
      values: {reinforced clothing: thick_clothing, heavy clothing: thick_clothing, leather jacket: thick_clothing,
               armored t-shirt: armoured_shirt, kevlar: kevlar_vest, bulletproof vest: kevlar_vest,
               flak vest: flak_jacket, full riot gear: riot_gear,
               class one: thick_clothing, class two: armoured_shirt, class three: kevlar_vest, class four: flak_jacket,
               class five: riot_gear, class 1: thick_clothing, class 2: armoured_shirt, class 3: kevlar_vest,
               class 4: flak_jacket, class 5: riot_gear}
    equipment: {to: [weapon, armour, inventory], aliases: [gear, possessions]}

  imports:
    foundry:
      about: An actor of Foundry's system World of Darkness 20, as a `PC` or as one of the older types.
      has: [type, system.attributes]
      prefixes: [wod.bio.vampire., wod.advantages.path., wod.advantages.virtue., wod.types.]
      skips: [_id, _stats, img, sort, folder, ownership, flags, prototypeToken, system.settings, system.soak,
              system.initiative, system.movement, system.traits, system.health.damage.woundlevel,
              system.health.damage.woundpenalty]
      parts:
        ghoul: {where: {system.settings.variant: ghoul}, gives: {creature: ghoul}}
        older type: {unless: {type: PC, system.settings.variant: ghoul}, gives: {creature: "{type}"}}
        newer type:
          where: {type: PC}
          unless: {system.settings.variant: ghoul}
          gives: {creature: "{system.settings.splat}"}
        biography:
          each: [system, system.bio]
          gives:
            archetype: "{nature}"
            demeanor: "{demeanor}"
            concept: "{concept}"
            clan: "{clan}"
            generation: "{generation}"
            sect: "{sect}"
            sire: "{sire}"
            Image: "{appearance}"
            Background: "{background}"
            Roleplaying hints: "{roleplaytip}"
            Derangements: "{derangement}"
            notes: "{notes}"
        changed generation:
          each: system.bio.splatfields.generation
          unless: {mod: ["", 0]}
          gives: {generation: "{value - mod}", Generation at the Embrace: "{value}"}
        newer biography: {each: system.bio.splatfields.*, gives: {"{key}": "{value}"}}
        attributes:
          about: Not `total`, which has the armour's penalty in it.
          each: system.attributes.*
          unless: {isvisible: "false"}
          gives: {"{key}": "{value} ({speciality})"}
        abilities:
          each: [system.abilities.*, system.abilities.*.*]
          unless: {value: 0}
          gives: {"{key}": "{value} ({speciality})"}
        willpower:
          each: system.advantages.willpower
          gives: {temporary willpower: "{temporary}", permanent willpower: "{permanent}"}
        blood:
          each: system.advantages.bloodpool
          unless: {perturn: 0}
          gives: {blood: "{temporary}", max_blood: "{max}", per turn: "{perturn}"}
        blood with no rate: {each: system.advantages.bloodpool, gives: {blood: "{temporary}", max_blood: "{max}"}}
        other virtues:
          each: system.advantages.virtues.*
          where: {label: [conviction, instinct]}
          gives: {"{label}": "{permanent}"}
        virtues: {each: system.advantages.virtues.*, gives: {"{key}": "{permanent}"}}
        humanity:
          each: system.advantages.path
          where: {label: ["", humanity]}
          unless: {permanent: 0}
          gives: {humanity: "{permanent}"}
        path:
          each: system.advantages.path
          unless: {permanent: 0}
          gives: {humanity: "{permanent}", path: "{label} ({custom})"}
        wounds: {each: system.health.damage, gives: {bashing: "{bashing}", lethal: "{lethal}", aggravated: "{aggravated}"}}
        extra health levels:
          each: [system.health.bruised, system.health.hurt, system.health.injured, system.health.wounded,
                 system.health.mauled, system.health.crippled, system.health.incapacitated]
          unless: {value: 1}
          gives: {Health levels: "{value} {key}"}

        ability items:
          each: items.*
          where: {type: Ability}
          unless: {system.value: 0}
          gives: {"{system.id}": "{system.value} ({system.speciality})"}
        unlearnt abilities: {each: items.*, where: {type: Ability}}
        willpower item:
          each: items.*
          where: {type: Advantage, system.id: willpower}
          gives: {temporary willpower: "{system.temporary}", permanent willpower: "{system.permanent}"}
        blood item:
          each: items.*
          where: {type: Advantage, system.id: bloodpool}
          unless: {system.perturn: 0}
          gives: {blood: "{system.temporary}", max_blood: "{system.max}", per turn: "{system.perturn}"}
        blood item with no rate:
          each: items.*
          where: {type: Advantage, system.id: bloodpool}
          gives: {blood: "{system.temporary}", max_blood: "{system.max}"}
        other advantages: {each: items.*, where: {type: Advantage}, gives: {"{system.id}": "{system.permanent}"}}
        disciplines:
          each: items.*
          where: {system.type: [discipline, disciplinepath, talentsecondability, skillsecondability, knowledgesecondability]}
          gives: {"{name}": "{system.value}"}
        backgrounds:
          each: items.*
          where: {system.type: background}
          unless: {system.level: ""}
          gives: {Backgrounds: "{name} {system.level}"}
        merits: {each: items.*, where: {system.type: merit}, gives: {Merits: "{name}"}}
        flaws: {each: items.*, where: {system.type: flaw}, gives: {Flaws: "{name}"}}
        armour:
          about: Of its three figures, the one against lethal damage.
          each: items.*
          where: {type: Armor, system.isequipped: "true"}
          gives:
            armour: {name: "{name}", rating: "{system.soak.lethal}", penalty: "{-system.dexpenalty}"}
            Armour soaks: "{system.soak.bashing} bashing, {system.soak.lethal} lethal, {system.soak.aggravated} aggravated"
        melee weapons in hand:
          each: items.*
          where: {type: Melee Weapon, system.isequipped: "true"}
          unless: {system.isnatural: "true"}
          gives:
            weapon: &melee {name: "{name}", form: melee, damage: "{system.damage.bonus}", kind: "{system.damage.type}",
                            difficulty: "{system.difficulty - 6}"}
        guns in hand:
          each: items.*
          where: {type: Ranged Weapon, system.isequipped: "true", system.damage.attribute: ""}
          gives:
            weapon: &gun {name: "{name}", form: gun, damage: "{system.damage.bonus}", kind: "{system.damage.type}",
                          difficulty: "{system.difficulty - 6}", rate: "{system.rate}", clip: "{system.clip.max}",
                          fired: "{system.clip.max - system.clip.value}", bursts: "{system.mode.hasburst}",
                          automatic: "{system.mode.hasfullauto}"}
        melee weapons:
          each: items.*
          where: {type: Melee Weapon}
          unless: {system.isnatural: "true"}
          gives: {inventory: *melee}
        guns: {each: items.*, where: {type: Ranged Weapon, system.damage.attribute: ""}, gives: {inventory: *gun}}
        other items: {each: items.*, otherwise: yes, gives: {Item: "{name} ({type})"}}
