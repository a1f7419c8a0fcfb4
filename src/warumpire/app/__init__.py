"""What a user can do. The terminal, the browser and Python all call these."""
