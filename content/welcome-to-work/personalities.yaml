# yaml-language-server: $schema=schemas/personalities.schema.json
# The stand-ins make each area a strength twice and a weakness twice.
- name: ISTJ
  title: Logistician
  strength: Problem Solving
  weakness: Design
  flavor: Has a label maker. It is labelled.
  look: { skin: "#eab387", hair: "#23203a", cut: crop, glasses: true }
- name: ISFJ
  title: Caretaker
  strength: Documentation
  weakness: Presentation
  flavor: Knows your birthday and your allergies.
  look: { skin: "#8d5a3a", hair: "#23203a", cut: bun }
  provenance: stand-in
- name: INFJ
  title: Confidant
  strength: Internal Communication
  weakness: Technology
  flavor: Asks how you are, then waits to hear.
  look: { skin: "#ffd9bd", hair: "#d9562b", cut: long }
- name: INTJ
  title: Strategist
  strength: Research
  weakness: Internal Communication
  flavor: Saw this coming. Told nobody.
  look: { skin: "#c58555", hair: "#c9cddd", cut: bob, glasses: true }
  provenance: stand-in
- name: ISTP
  title: Tinkerer
  strength: Technology
  weakness: Documentation
  flavor: Fixed the printer. Will not say how.
  look: { skin: "#eab387", hair: "#6b3d22", cut: bald, beard: true }
  provenance: stand-in
- name: ISFP
  title: Doodler
  strength: Design
  weakness: Presentation
  flavor: Takes the minutes as a comic strip.
  look: { skin: "#ffd9bd", hair: "#e0509a", cut: bob }
  provenance: stand-in
- name: INFP
  title: Idealist
  strength: Research
  weakness: Problem Solving
  flavor: Has read the mission statement, and wept.
  look: { skin: "#c58555", hair: "#6b3d22", cut: curls, glasses: true }
  provenance: stand-in
- name: INTP
  title: Logician
  strength: Technology
  weakness: External Communication
  flavor: Replies to “Good morning” with a caveat.
  look: { skin: "#ffd9bd", hair: "#6b3d22", cut: quiff, glasses: true, beard: true }
- name: ESTP
  title: Entrepreneur
  strength: Problem Solving
  weakness: Documentation
  flavor: Signed the deal. Has not read it yet.
  look: { skin: "#c58555", hair: "#23203a", cut: quiff }
- name: ESFP
  title: Entertainer
  strength: Design
  weakness: Research
  flavor: Owns the karaoke machine in Room 4.
  look: { skin: "#8d5a3a", hair: "#23203a", cut: curls }
- name: ENFP
  title: Campaigner
  strength: Presentation
  weakness: Design
  flavor: Has nine new ideas since you sat down.
  look: { skin: "#eab387", hair: "#f0bd45", cut: long }
- name: ENTP
  title: Contrarian
  strength: External Communication
  weakness: Internal Communication
  flavor: Disagrees, if only to keep in practice.
  look: { skin: "#ffd9bd", hair: "#d9562b", cut: crop, beard: true }
  provenance: stand-in
- name: ESTJ
  title: Organiser
  strength: Documentation
  weakness: Research
  flavor: Sent an agenda for the leaving drinks.
  look: { skin: "#eab387", hair: "#c9cddd", cut: bun, glasses: true }
  provenance: stand-in
- name: ESFJ
  title: Host
  strength: Internal Communication
  weakness: Technology
  flavor: Is coming round with a card to sign.
  look: { skin: "#c58555", hair: "#23203a", cut: long }
  provenance: stand-in
- name: ENFJ
  title: Mentor
  strength: External Communication
  weakness: Problem Solving
  flavor: Believes in you, at some length.
  look: { skin: "#8d5a3a", hair: "#c9cddd", cut: bald, glasses: true, beard: true }
  provenance: stand-in
- name: ENTJ
  title: Captain
  strength: Presentation
  weakness: External Communication
  flavor: Started Monday. Has restructured twice.
  look: { skin: "#ffd9bd", hair: "#f0bd45", cut: quiff }
  provenance: stand-in
