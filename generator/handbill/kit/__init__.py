"""What a sheet is made with: its declaration, options, tables, dice, money and geometry."""
