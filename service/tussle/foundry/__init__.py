"""Getting the Foundry module to a referee: into Foundry's data folder, or as a zip with its manifest."""
