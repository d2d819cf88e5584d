houserule: 1
about: Healing over time.
extends: ./health.yaml
needs: [fate, undead, blood]

tables:
  healing_hours:
    about: The rest that heals one level of a living body, by the levels that are marked.
    ruling: The figures. A month is 30 days. The living heal aggravated damage as they do lethal.
    columns: {bashing: 1, lethal: 0}
    0..1: {lethal: 24}
    2: {lethal: 72}
    3: {lethal: 168}
    4: {lethal: 720}
    5: {bashing: 3, lethal: 1440}
    6: {bashing: 6, lethal: 2160}
    7..: {bashing: 12, lethal: 3600}

traits:
  rested: {about: Hours of rest toward the next level., range: 0.., quiet: yes}

formulas:
  next_to_heal(who): >-
    if who.undead then "aggravated"
    else if who.bashing > 0 then "bashing" else if who.lethal > 0 then "lethal" else "aggravated"
  blood_to_convalesce(who): 5
  mends(who): who[next_to_heal(who)] > 0 and (not who.undead or who.blood >= blood_to_convalesce(who))
  hours_to_heal(who):
    about: The rest that the next level takes.
    to_modify: yes
    is: >-
      if who.undead then 24
      else if who.bashing > 0 then healing_hours[who.marked].bashing else healing_hours[who.marked].lethal

pipelines:
  convalesce:
    about: Rest heals the living, lightest wounds first. A vampire heals an aggravated level for a day and five blood.
    ruling: A vampire's other wounds heal only by `use_blood`, and rest does not end torpor.
    takes:
      patient: {type: character}
      days: {default: 0, range: 0..}
      hours: {default: 0, range: 0..}
    gives: {healed: 0}
    when:
      the dead do not heal: patient.fate != "dead"
    stages:
      time: left = patient.rested + 24 * days + hours
      heal: |
        while mends(patient) and left >= hours_to_heal(patient):
          left -= hours_to_heal(patient)
          let kind = next_to_heal(patient)
          patient[kind] -= 1
          if patient.undead then patient.blood -= blood_to_convalesce(patient)
          healed += 1
      carry over: patient.rested = if mends(patient) then left else 0
