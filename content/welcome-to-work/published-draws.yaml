# yaml-language-server: $schema=schemas/published_draws.schema.json
# The cells as published. They are never printed: they check the formula that is.
- { name: 1 for 1, managers: 1, employees: 1, draw: 8 }
- { name: 1 for 2, managers: 1, employees: 2, draw: 16 }
- { name: 1 for 3, managers: 1, employees: 3, draw: 24 }
- { name: 1 for 4, managers: 1, employees: 4, draw: 32 }
- { name: 1 for 5, managers: 1, employees: 5, draw: 40 }
- { name: 1 for 6, managers: 1, employees: 6, draw: 48 }
- { name: 1 for 7, managers: 1, employees: 7, draw: 56 }
- { name: 2 for 2, managers: 2, employees: 2, draw: 8 }
- { name: 2 for 3, managers: 2, employees: 3, draw: 12 }
- { name: 2 for 4, managers: 2, employees: 4, draw: 16 }
- { name: 2 for 5, managers: 2, employees: 5, draw: 20 }
- { name: 2 for 6, managers: 2, employees: 6, draw: 24 }
- { name: 3 for 3, managers: 3, employees: 3, draw: 8 }
- { name: 3 for 4, managers: 3, employees: 4, draw: 11 }
- { name: 3 for 5, managers: 3, employees: 5, draw: 13 }
- { name: 4 for 4, managers: 4, employees: 4, draw: 8 }
