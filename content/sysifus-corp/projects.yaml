# yaml-language-server: $schema=schemas/projects.schema.json

- name: Fridge Audit
  priority: Routine
  sender: Facilities
  email: The yogurt marked “Dave” has outlasted Dave. It now reports to you.

- name: Password Expiry
  priority: Routine
  sender: IT
  email: Your new password may not resemble any word, number or hope you have had before.

- name: Card for Linda
  priority: Routine
  sender: Reception
  email: Please sign by noon. We don’t know if she is leaving or turning fifty, so keep it vague.

- name: Printer Update
  priority: Routine
  sender: IT
  email: The printer is out of cyan and will not be discussing your black-and-white document.

- name: Fire Drill
  priority: Routine
  sender: Facilities
  email: Thursday’s surprise drill is at ten. Please take your laptops and stay reachable.

- name: Mandatory Fun
  priority: Routine
  sender: Culture Team
  email: Attendance at the picnic is optional and will be recorded.

- name: Quick Sync
  priority: Standard
  sender: Your manager
  email: Got five minutes? I have booked ninety.

- name: Pre-Meeting
  priority: Standard
  sender: Planning
  email: Let’s meet before the meeting to agree on what we will say was decided in it.

- name: Timesheets
  priority: Standard
  sender: Payroll
  email: Time spent on timesheets must now be logged on a separate timesheet.

- name: Final_v9_REAL
  priority: Standard
  sender: Marketing
  email: Please ignore my last attachment, which was correct.

- name: Bigger Logo
  priority: Standard
  sender: The client
  email: We adore the simplicity. Could you add everything back?

- name: Staff Survey
  priority: Standard
  sender: HR
  email: This survey is fully anonymous. You are the only one who has not filled it in.

- name: Desk Move
  priority: Standard
  sender: Facilities
  email: To spark collaboration, your desk is now a concept.

- name: Circling Back
  priority: Standard
  sender: Sales
  email: Following up on my follow-up, in case my reminder got buried under my nudge.

- name: Expense Claim
  priority: Standard
  sender: Finance
  email: Your sandwich was declined. Please return it in its original condition.

- name: Out of Office
  priority: Standard
  sender: Your backup
  email: I am away until spring. For anything urgent, please contact you.

- name: Budget Review
  priority: Urgent
  sender: Finance
  email: Last year you did more with less. We are excited to see what you do with nothing.

- name: The Rebrand
  priority: Urgent
  sender: Marketing
  email: After two years of research, our blue will be a slightly braver blue.

- name: Data Migration
  priority: Urgent
  sender: IT
  email: The data has migrated. We hope it comes back when the weather warms.

- name: Client Demo
  priority: Urgent
  sender: Sales
  email: I told them it already does that. You have until two.

- name: Friendly Audit
  priority: Urgent
  sender: Legal
  email: There is no cause for alarm. Unrelatedly, how fast is your shredder?

- name: The Merger
  priority: Critical
  sender: The Board
  email: Nothing will change. Your new name and badge are attached.

- name: Five-Year Plan
  priority: Critical
  sender: Strategy
  email: It replaces last month’s five-year plan, which has run its course.

- name: CEO Keynote
  priority: Critical
  sender: Top floor
  email: Write me something from the heart. Use yours.

- name: Boulder Rollout
  priority: Critical
  sender: The Bosses
  email: "Great work getting it to the top. Small thing: it is at the bottom again."
