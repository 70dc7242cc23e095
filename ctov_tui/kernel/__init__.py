"""What every game shares: seats, events, prompts, forms, refusals and the engine protocol."""
