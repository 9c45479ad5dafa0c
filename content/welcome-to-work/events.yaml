# yaml-language-server: $schema=schemas/events.schema.json
- name: Overtime
  copies: 53
  type: overtime
  headline: Overtime
  art: game-icons:desk-lamp
  text: Tonight, managers may buy `= count(shifts)` extra shifts of up to `= shift_cubes` {cube} from each employee.
  play: set late to true

- name: Employee Off Sick
  copies: 10
  type: sickness
  headline: Employee off sick
  art: sick
  text: Employees at work roll. The lowest stays home on `= daily_wage` {wage} a day, until they roll `= join(recovery_rolls, ", ", " or ")` at closing time.
  play: fall_sick(staff where at_work)

- name: Manager Off Sick
  copies: 10
  type: sickness
  headline: Manager off sick
  art: game-icons:bed
  text: Managers at work roll. The lowest stays home, with no draw or vote, until they roll `= join(recovery_rolls, ", ", " or ")` at closing time.
  play: fall_sick(bosses where not sick)
  provenance: stand-in

- name: Global Pandemic
  type: pandemic
  headline: Global pandemic
  art: lockdown
  text: >-
    Ordinary work is capped at **`= lockdown.cap`** {cube} for `= lockdown.days` days from today, then at
    **`= lockdown.later_cap`** {cube}. Overtime uses the pandemic rows from now on.
  play: set outbreak to round
