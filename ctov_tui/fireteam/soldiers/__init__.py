"""Making Soldiers, equipping them and promoting them."""
