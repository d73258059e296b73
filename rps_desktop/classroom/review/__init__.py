"""What lies behind the Review dialog: a file as a plain table, and what is made from it."""
