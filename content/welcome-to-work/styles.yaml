# yaml-language-server: $schema=schemas/styles.schema.json
- name: Affiliative
  motto: We are a family. Have a muffin.
  art: game-icons:cupcake
  conduct:
    - Open by offering your help.
    - Make peace when trust breaks down.
    - Suggest an area; never order one.
- name: Authoritative
  motto: Picture, if you will, a mountain.
  art: game-icons:compass
  conduct:
    - Name the area that you want worked.
    - Explain how today’s task serves the grand plan.
- name: Coaching
  motto: And what did we learn from that?
  art: game-icons:whistle
  conduct:
    - Ask where each employee hopes to grow.
    - Offer two areas, and let them pick.
    - Advise on bad days.
  provenance: stand-in
- name: Coercive
  motto: My door is always closed.
  art: game-icons:gavel
  conduct:
    - Give orders, never requests.
    - Name the exact area.
    - Answer disobedience with threats.
- name: Democratic
  motto: Hands up who wants a show of hands.
  art: game-icons:vote
  conduct:
    - Ask the employees which areas need work.
    - Put it to a vote, and direct them as the majority wishes.
- name: Pacesetting
  motto: I did yours while you were asking.
  art: game-icons:stopwatch
  conduct:
    - Never name an area. Good people just know.
    - Distrust anyone who falls behind, and threaten them.
