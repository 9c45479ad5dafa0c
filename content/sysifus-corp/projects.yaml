# yaml-language-server: $schema=schemas/projects.schema.json

- name: Fridge Audit
  priority: Routine
  sender: Facilities
  email: The yogurt marked “Dave” has outlasted Dave. It now reports to you.
  attachment: game-icons:opened-food-can

- name: Password Expiry
  priority: Routine
  sender: IT
  email: Your new password may not resemble any word, number or hope you have had before.
  attachment: game-icons:padlock

- name: Card for Linda
  priority: Routine
  sender: Reception
  email: Please sign by noon. She is either leaving or fifty, so keep it vague.
  attachment: game-icons:cake-slice

- name: Printer Update
  priority: Routine
  sender: IT
  email: The printer is out of cyan and will not discuss your black-and-white page.
  attachment: game-icons:spill

- name: Fire Drill
  priority: Routine
  sender: Facilities
  email: Thursday’s surprise drill is at ten. Please take your laptops and stay reachable.
  attachment: game-icons:fire-extinguisher

- name: Mandatory Fun
  priority: Routine
  sender: Culture Team
  email: Attendance at the picnic is optional and will be recorded.
  attachment: game-icons:party-popper

- name: Quick Sync
  priority: Standard
  sender: Your manager
  email: Got five minutes? I have booked ninety.
  attachment: game-icons:stopwatch

- name: Pre-Meeting
  priority: Standard
  sender: Planning
  email: Let’s meet before the meeting to agree on what we will say was decided in it.
  attachment: game-icons:round-table

- name: Timesheets
  priority: Standard
  sender: Payroll
  email: Time spent on timesheets must now be logged on a separate timesheet.
  attachment: game-icons:hourglass

- name: Final_v9_REAL
  priority: Standard
  sender: Marketing
  email: Please ignore my last attachment, which was correct.
  attachment: game-icons:papers

- name: Bigger Logo
  priority: Standard
  sender: The client
  email: We adore the simplicity. Could you add everything back?
  attachment: game-icons:magnifying-glass

- name: Staff Survey
  priority: Standard
  sender: HR
  email: This survey is fully anonymous. You are the only one who has not filled it in.
  attachment: game-icons:checklist

- name: Desk Move
  priority: Standard
  sender: Facilities
  email: To spark collaboration, your desk is now a concept.
  attachment: game-icons:office-chair

- name: Circling Back
  priority: Standard
  sender: Sales
  email: Following up on my follow-up, in case my reminder got buried under my nudge.
  attachment: game-icons:boomerang

- name: Expense Claim
  priority: Standard
  sender: Finance
  email: Your sandwich was declined. Please return it in its original condition.
  attachment: game-icons:sandwich

- name: Out of Office
  priority: Standard
  sender: Your backup
  email: I am away until spring. For anything urgent, please contact you.
  attachment: game-icons:palm-tree

- name: Budget Review
  priority: Urgent
  sender: Finance
  email: Last year you did more with less. We are excited to see what you do with nothing.
  attachment: game-icons:piggy-bank

- name: The Rebrand
  priority: Urgent
  sender: Marketing
  email: After two years of research, our blue will be a slightly braver blue.
  attachment: game-icons:paint-roller

- name: Data Migration
  priority: Urgent
  sender: IT
  email: The data has migrated. We hope it comes back when the weather warms.
  attachment: game-icons:goose

- name: Client Demo
  priority: Urgent
  sender: Sales
  email: I told them it already does that. You have until two.
  attachment: game-icons:tv

- name: Friendly Audit
  priority: Urgent
  sender: Legal
  email: There is no cause for alarm. Unrelatedly, how fast is your shredder?
  attachment: game-icons:spy

- name: The Merger
  priority: Critical
  sender: The Board
  email: Nothing will change. Your new name and badge are attached.
  attachment: game-icons:shaking-hands

- name: Five-Year Plan
  priority: Critical
  sender: Strategy
  email: It replaces last month’s five-year plan, which has run its course.
  attachment: game-icons:crystal-ball

- name: CEO Keynote
  priority: Critical
  sender: Top floor
  email: Write me something from the heart. Use yours.
  attachment: game-icons:podium

- name: Boulder Rollout
  priority: Critical
  sender: The Bosses
  email: "Great work getting it to the top. Small thing: it is at the bottom again."
  attachment: game-icons:stone-sphere
