"""Reading what people type and what other programs save: lines, rosters and game systems' actors."""
